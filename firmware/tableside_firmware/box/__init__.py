"""The one loop, and its guard against faults."""
