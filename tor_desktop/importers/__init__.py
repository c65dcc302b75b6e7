"""Heroes from other tools: what the readers share, and a package of readers for each edition."""
