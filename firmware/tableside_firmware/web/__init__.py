"""The page in the browser. It names no game, and only `routes` and `guards` import Flask."""

DEFAULT_PORT = 8421
