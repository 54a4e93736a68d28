"""Watches frames go by and reports each throw once. docs/throws.md says what counts as one."""

from tableside_vision.read.look import Look
from tableside_vision.read.throws.area import Area
from tableside_vision.read.throws.watcher import ThrowWatcher

__all__ = ["Area", "Look", "ThrowWatcher"]
