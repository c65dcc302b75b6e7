"""The window: the only place that knows Qt. It draws sheet data and sends actions, and holds no rule."""
