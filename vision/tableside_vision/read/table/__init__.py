"""Watches the table: the dice, and the sheet with its cubes. docs/throws.md explains the method."""

from tableside_vision.read.table.watcher import TableWatcher

__all__ = ["TableWatcher"]
