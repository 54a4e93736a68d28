"""Turns an error with a message for people into one line and an exit status."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click


class UnusableInput(click.ClickException):
    exit_code = 2


@contextmanager
def refusing(*errors: type[Exception]) -> Iterator[None]:
    try:
        yield
    except errors as error:
        raise UnusableInput(str(error)) from error


@contextmanager
def writing_into(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise UnusableInput(f"{folder} cannot be written ({error.strerror}): name another folder") from error
