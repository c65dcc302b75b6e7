"""A widget for each kind of cell and field."""
