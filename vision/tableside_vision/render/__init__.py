"""Seeded pictures of dice on tables, for training, tests and the simulated table. `dice` has an example."""
