"""Second-edition heroes from other tools."""
