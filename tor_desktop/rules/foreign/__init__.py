"""What the readers of other tools' heroes share."""
