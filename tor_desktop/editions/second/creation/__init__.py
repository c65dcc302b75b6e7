"""Making a new hero by the rules."""
