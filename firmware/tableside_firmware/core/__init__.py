"""The loop, saves, recording and settings. Nothing here names a game or draws a pixel."""
