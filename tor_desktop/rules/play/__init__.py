"""Play at the table: rolls and scenes, as far as the editions agree."""
