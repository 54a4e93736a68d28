"""The camera's process, with all vision, and the box's end of it."""
