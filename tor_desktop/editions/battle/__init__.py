"""The Strategy Battle Game, played as a roleplaying game."""
