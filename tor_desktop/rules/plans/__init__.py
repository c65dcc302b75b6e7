"""What a hero means to buy, and when they will be able to."""
