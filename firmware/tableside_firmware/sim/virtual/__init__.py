"""A table with no hardware: `table` holds what lies on it, and `camera` films that for the real vision."""
