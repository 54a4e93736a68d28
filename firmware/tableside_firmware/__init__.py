"""The application. Its interface is the `tableside` command and the files that it writes."""

__all__: list[str] = []
