"""Rings, their Gleams, and the Die of Fate, for any rule set."""
