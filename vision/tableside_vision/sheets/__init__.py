"""Play sheets as data."""
