"""Holdings: gaining them, their yearly upkeep and their disasters."""
