"""What every game needs to turn its state into JSON and back."""

from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from tableside_rules.errors import RulesError

T = TypeVar("T")


@contextmanager
def position_of(title: str) -> Iterator[None]:
    """Whatever a state of the wrong shape raises becomes a RulesError."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, StopIteration) as error:
        raise RulesError(f"not a position of {title} ({type(error).__name__}: {error})") from error


def one_of(value: T, allowed: Container[object]) -> T:
    if value not in allowed:
        raise ValueError(f"{value!r:.40} is out of place")
    return value


def listed(fields: Mapping[str, Any]) -> dict[str, Any]:
    """With lists for tuples, as JSON would give them back."""
    return {name: _recast(value, tuple, list) for name, value in fields.items()}


def tupled(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _recast(value, list, tuple) for name, value in fields.items()}


def _recast(value: Any, old: type[Any], new: type[Any]) -> Any:
    return new(_recast(each, old, new) for each in value) if isinstance(value, old) else value
