"""Rolls and scenes of the first edition: their state, rules and actions."""
