"""Taking back one old step, and keeping all that came after it."""
