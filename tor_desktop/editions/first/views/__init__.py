"""The first edition's pages, wizards and paper, as plain data."""
