"""What fills the window beside the sidebar."""
