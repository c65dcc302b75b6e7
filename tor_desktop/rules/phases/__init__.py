"""Fellowship phases: who may act in one, and what they pay with."""
