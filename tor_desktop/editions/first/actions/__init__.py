"""The first edition's actions."""
