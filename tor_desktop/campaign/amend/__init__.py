"""Putting right a figure of an old step, and keeping what came after."""
