"""The Rules page and its forms, made from the types of the rule data."""

TITLE = "Rules"
