"""Camera, display and buttons: each a small protocol, with real forms and stand-ins."""

__all__: list[str] = []
