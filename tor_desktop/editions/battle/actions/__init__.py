"""The battle game's actions."""
