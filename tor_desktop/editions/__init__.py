"""The rule sets. Each is as pure as `rules`, and none imports another."""
