"""What a page, form or report says, as plain data. The window, the PDF and the terminal all draw from it."""
