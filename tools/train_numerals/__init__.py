"""Trains the network that reads numbered dice."""
