"""Files that come into a campaign or go out of it."""
