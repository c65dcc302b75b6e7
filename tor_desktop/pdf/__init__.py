"""Sheet data to paper: the only place that knows reportlab."""
