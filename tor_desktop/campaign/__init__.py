"""Loads the rule data, runs actions against a file, and keeps the chronicle and undo."""
