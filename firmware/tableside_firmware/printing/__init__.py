"""What every game's printed sheets are drawn with."""
