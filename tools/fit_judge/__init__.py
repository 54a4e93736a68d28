"""Fits the judge of Paper 'Mech's adviser by self-play."""
