"""The second edition's actions."""
