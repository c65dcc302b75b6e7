"""The battle game's pages and papers."""
