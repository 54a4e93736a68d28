"""Whole games of Paper 'Mech through the camera path, with a referee."""
