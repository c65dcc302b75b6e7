"""First-edition heroes from other tools."""
