"""Actions on the company as a whole."""
