"""The pages and forms of lands and folk."""
