"""The vocabulary of pages, forms and papers, as plain data. The window, the PDF and the terminal all draw from it."""
