"""The wizards that make a new hero, and copy in a veteran."""
