"""The command line. It loads Qt only to open a window, and reportlab only to print."""
