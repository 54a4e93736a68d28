"""The box without a table: a simulated player, replays and the gallery of screens."""
