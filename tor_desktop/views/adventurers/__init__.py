"""Cards, forms and wizards for heroes of either edition."""
