"""A roll in the usual notation, such as 2d6+1d8+3 or 4d6kh3."""

import re
import warnings
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from tableside_rules.game import RulesError

LONGEST, MOST_DICE, MOST_SIDES, PERCENTILE = 100, 60, 20, 100
LARGEST_NUMBER = 10**6
_KNOWN = "use dice, whole numbers, + and -, * by a number, and kh or kl to keep the highest or lowest"


class Term(NamedTuple):
    factor: int
    count: int = 0  # type: ignore[assignment]
    """Of dice. With none, the term is its factor."""
    sides: int = 0
    keep: int = 0
    """So many of the highest, or below 0 of the lowest; 0 is all."""

    def total(self, values: Sequence[int]) -> int:
        kept = sorted(values, reverse=self.keep > 0)[: abs(self.keep) or None]
        return self.factor * (sum(kept) if self.count else 1)


@lru_cache(maxsize=64)
def terms_of(formula: str) -> tuple[Term, ...]:
    """Raises RulesError."""
    if not formula.strip() or len(formula) > LONGEST:
        raise RulesError(f"a formula is 1 to {LONGEST} letters long, such as 2d6+3")
    terms = tuple(_terms(_parsed(formula), 1))
    if not 1 <= (count := sum(term.count for term in terms)) <= MOST_DICE:
        raise RulesError(f"{formula!r} has {count} dice: ask for 1 to {MOST_DICE}")
    if any(abs(term.factor) > LARGEST_NUMBER for term in terms):
        raise RulesError(f"{formula!r} has a number over {LARGEST_NUMBER}")
    return terms


def _parsed(formula: str) -> Any:
    with warnings.catch_warnings(action="ignore"):  # it calls pyparsing by its older names
        from dice import parse_expression
        from pyparsing import ParseBaseException

        try:
            [expression] = parse_expression(re.sub(r"k(l)|kh?", lambda keep: keep[1] or "h", formula.lower()))
        except ParseBaseException as error:
            raise RulesError(f"{formula!r} is no dice formula ({error.msg.lower():.60}): {_KNOWN}") from error
        except (RecursionError, ValueError, TypeError) as error:
            raise RulesError(f"{formula!r} is too involved: {_KNOWN}") from error
    return expression


def _terms(element: Any, factor: int) -> Iterator[Term]:
    match type(element).__name__, getattr(element, "original_operands", ()):
        case _ if isinstance(element, int):
            yield Term(factor * element)
        case "Dice", (int(count), int(sides)):
            if count < 1 or not (2 <= sides <= MOST_SIDES or sides == PERCENTILE):
                raise RulesError(
                    f"{count}d{sides} cannot be thrown: ask for one or more of d2 to d{MOST_SIDES}, or d100"
                )
            yield Term(factor, int(count), int(sides))
        case "Add" | "Sub" as operation, (first, *others):
            yield from _terms(first, factor)
            for other in others:
                yield from _terms(other, factor if operation == "Add" else -factor)
        case "Negate", (other,):
            yield from _terms(other, -factor)
        case ("Mul", (int(number), other)) | ("Mul", (other, int(number))):
            yield from _terms(other, factor * number)
        case "Highest" | "Lowest" as end, (dice, *number) if type(dice).__name__ == "Dice":
            [term], [keep] = _terms(dice, factor), number or [1]
            if not (isinstance(keep, int) and 1 <= keep <= term.count):
                raise RulesError(f"of {term.count} dice, keep 1 to {term.count}")
            yield term._replace(keep=int(keep) if end == "Highest" else -keep)
        case name, _:
            raise RulesError(f"the box does not roll '{name.lower()}' there: {_KNOWN}")
