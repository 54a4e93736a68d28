"""The options at a request. The default gives the likely answer to every choice before the next throw."""

from collections.abc import Sequence
from dataclasses import replace

from tableside_firmware.game import Line, Option, Prompt
from tableside_firmware.games.space_infantry.names import fits, shortened
from tableside_firmware.games.space_infantry.picks import ORDER, Pick, likely, pick
from tableside_firmware.games.space_infantry.rolls import reason
from tableside_rules.game import Choice, Dice, Roll
from tableside_rules.space_infantry import SpaceInfantry, checks
from tableside_rules.space_infantry.numbers import red_matters
from tableside_rules.space_infantry.state import State

RULES = SpaceInfantry()
_HINT_WIDTH, _NAME_WIDTH = 54, 96


def prompt(state: State, held: Dice) -> Prompt:
    """Every other option departs from the default at one choice: Up for units' order, Down for the rest."""
    if isinstance(request := RULES.request(state), Roll):
        return Prompt([[_roll(state, request, held)]])
    path: list[Pick] = []
    others: list[Option] = []
    orders: list[Option] = []
    hints: list[str] = []
    last_turn = state.turn + (state.phase != "node")  # so that no throw passes two choices of node
    while isinstance(choice := RULES.request(state), Choice):
        default = pick(state, likely(state, choice))
        if path and not (fits(_briefs([*path, default])) and state.turn <= last_turn):
            break
        for other in (pick(state, answer) for answer in choice.options if answer != default.answer):
            (orders if other.hint == ORDER else others).append(_departure(state, path, other))
            hints += [other.hint] * (other.hint not in (ORDER, *hints))
        path.append(default)
        state = _after(state, default)
    first = _option(state, path, _preview(path))
    first = replace(first, decision=not all(each.routine for each in path))
    if not others:
        return Prompt([[first, *orders]], down=ORDER)
    down = "/".join(hints) if fits("/".join(hints), _HINT_WIDTH) else shortened(hints[0], _HINT_WIDTH)
    return Prompt([[first, *others], *[orders] * bool(orders)], up=ORDER * bool(orders), down=down)


def _after(state: State, taken: Pick) -> State:
    return RULES.answer(state, taken.answer)[0]


def _departure(state: State, path: Sequence[Pick], other: Pick) -> Option:
    """If only the order of units stands between it and a throw, that throw takes it."""
    picks, state = [*path, other], _after(state, other)
    choice = RULES.request(state)
    if isinstance(choice, Choice) and choice.about == "unit" and checks.GRENADE not in choice.options:
        picks.append(pick(state, likely(state, choice)))
        state = _after(state, picks[-1])
    if not other.text:
        return _option(state, picks, _preview(path))
    words = f"{other.text}?"
    brief = words if fits(words) else f"{other.brief or other.hint}?"
    return _option(state, picks, (Line(words, brief),), other)


def _briefs(picks: Sequence[Pick]) -> str:
    return ", ".join(each.brief for each in picks if each.brief) + "?"


def _preview(picks: Sequence[Pick]) -> tuple[Line, ...]:
    """One row on what the default will do."""
    told = [each for each in picks if each.brief] or [each for each in picks if each.text][:1]
    if not told:
        return ()
    brief = _briefs(told) if told[0].brief else ""
    text = f"{told[0].text}?" if len(told) == 1 else brief[0].upper() + brief[1:]
    return (Line(text, text if brief and fits(text) else brief),)


def _option(
    state: State, picks: Sequence[Pick], preview: tuple[Line, ...], own: Pick | None = None
) -> Option:
    """`state` is where the picks lead."""
    answers = tuple(each.answer for each in picks)
    if isinstance(request := RULES.request(state), Roll):
        option = _roll(state, request, {})
        by_box = option.whose != "player"
        return replace(option, answers=answers, preview=preview, decision=True, enemy_turn=by_box)
    named = own or next((each for each in picks if each.text), None)
    name = shortened(named.text, _NAME_WIDTH) if named else "Carry on"
    return Option(name, "Your choice", "OK", "Back: undo", _corner(state), preview, answers, enemy_turn=True)


def _roll(state: State, request: Roll, held: Dice) -> Option:
    name, caption, whose = reason(state)
    dice = {purpose: count for purpose, count in request.dice.items() if purpose not in held}
    if "black" in held and not red_matters(held["black"][0]):
        whose = "futile"
    first_attack = state.phase == "attack" and state.skilled(state.enemies)[:1] == (state.actor,)
    return Option(
        name,
        caption,
        "OK: roll",
        corner=_corner(state),
        dice=dice,
        whose=whose,
        decision=False,
        enemy_turn=first_attack and not held,
    )


def _corner(state: State) -> str:
    return f"{state.cp} CP" * bool(state.cp)
