"""What is kept for the person at this computer, apart from any campaign."""
