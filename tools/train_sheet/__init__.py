"""Trains the networks that read cubes and pencil marks. docs/sheets.md says how."""
