"""The first edition, with its house-rule modules."""
