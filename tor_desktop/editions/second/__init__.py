"""The second edition, with its house-rule modules."""
