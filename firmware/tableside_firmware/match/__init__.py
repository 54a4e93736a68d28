"""A game in play. It is the only writer of steps."""
