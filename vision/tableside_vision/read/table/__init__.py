"""Watches the whole table: the sheet with its cubes, and the dice beside it."""

from tableside_vision.read.table.watcher import TableWatcher

__all__ = ["TableWatcher"]
