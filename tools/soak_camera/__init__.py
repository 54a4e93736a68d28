"""Evenings through stand-ins for the cameras. The tests use the stand-ins too."""
