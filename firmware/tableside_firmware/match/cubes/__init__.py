"""Follows a game's cubes on its sheet, and takes the player's moves from them."""
