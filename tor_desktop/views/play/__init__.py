"""The pages of play at the table, as far as the editions agree."""
