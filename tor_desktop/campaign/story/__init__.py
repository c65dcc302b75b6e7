"""Reading the chronicle as a story, and as ledgers."""
