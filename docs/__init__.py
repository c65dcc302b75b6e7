"""The manual. It is a package so that it is installed with the program, whose Help shows it."""
