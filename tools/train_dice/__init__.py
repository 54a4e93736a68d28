"""Trains the dice reader's two networks on generated pictures. See docs/dice-reader.md."""
