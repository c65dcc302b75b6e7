"""Rolls and scenes of the second edition: their state, rules and actions."""
