"""Lands and folk: places, people, loose ends and the map."""
