"""A group's own changes to the rule data: reading, storing and showing them, for any rule set."""
