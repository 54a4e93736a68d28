"""The options at a request. The default gives the likely answer to every choice before the next throw."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tableside_firmware.game import Line, Option, Prompt
from tableside_firmware.games.space_infantry.cube import SQUAD_CUBE, space_of
from tableside_firmware.games.space_infantry.names import fits, shortened, skill_name
from tableside_firmware.games.space_infantry.picks import ORDER, Pick, likely, pick
from tableside_firmware.games.space_infantry.rolls import reason
from tableside_firmware.games.space_infantry.squad_throw import SQUAD, is_a_units_check, number_die
from tableside_rules.game import Choice, Dice, Roll
from tableside_rules.space_infantry import SpaceInfantry, checks
from tableside_rules.space_infantry.numbers import red_matters
from tableside_rules.space_infantry.state import State

RULES = SpaceInfantry()
_HINT_WIDTH, _NAME_WIDTH = 54, 96


class _Table(NamedTuple):
    held: Dice
    together: bool


def prompt(state: State, held: Dice, together: bool) -> Prompt:
    """Every other option departs from the default at one choice: Up for units' order, Down for the rest.

    `together` is whether the whole squad is thrown for at once.
    """
    table = _Table(held, together)
    if isinstance(request := RULES.request(state), Roll):
        return Prompt([[_roll(state, request, table)]])
    path: list[Pick] = []
    others: list[Option] = []
    orders: list[Option] = []
    hints: list[str] = []
    by_cube: list[Option] = []
    last_turn = state.turn + (state.phase != "node")  # so that no throw passes two choices of node
    while isinstance(choice := RULES.request(state), Choice):
        default = pick(state, likely(state, choice))
        if path and not (fits(_briefs([*path, default])) and state.turn <= last_turn):
            break
        by_cube += [_by_cube(state, path, node) for node in choice.options if choice.about == "node"]
        for other in (pick(state, answer) for answer in choice.options if answer != default.answer):
            if other.hint == ORDER and together:  # the best unit takes the leftmost die
                continue
            (orders if other.hint == ORDER else others).append(_departure(state, path, other, table))
            hints += [other.hint] * (other.hint not in (ORDER, *hints))
        path.append(default)
        state = _after(state, default)
    first = _option(state, path, _preview(path), table)
    aims = bool(held.get(SQUAD)) and "target" in hints  # no throw of the next unit's will stop for it
    spot = next((each.spot for each in path if each.spot), "")
    first = replace(first, decision=aims or not all(each.routine for each in path), spot=spot)
    if not others:
        return Prompt([[first, *orders]], down=ORDER, unlisted=by_cube)
    down = "/".join(hints) if fits("/".join(hints), _HINT_WIDTH) else shortened(hints[0], _HINT_WIDTH)
    return Prompt([[first, *others], *[orders] * bool(orders)], ORDER * bool(orders), down, by_cube)


def _by_cube(state: State, path: Sequence[Pick], node: str) -> Option:
    answers, way = (*(each.answer for each in path), node), {SQUAD_CUBE: space_of(state.mission, node)}
    return Option(shortened(pick(state, node).text, _NAME_WIDTH), "", answers=answers, ways=(way,))


def _after(state: State, taken: Pick) -> State:
    return RULES.answer(state, taken.answer)[0]


def _departure(state: State, path: Sequence[Pick], other: Pick, table: _Table) -> Option:
    """If only the order of units stands between it and a throw, that throw takes it."""
    picks, state = [*path, other], _after(state, other)
    choice = RULES.request(state)
    if isinstance(choice, Choice) and choice.about == "unit" and checks.GRENADE not in choice.options:
        picks.append(pick(state, likely(state, choice)))
        state = _after(state, picks[-1])
    if not other.text:
        return _option(state, picks, _preview(path), table)
    words = f"{other.text}?"
    brief = words if fits(words) else f"{other.brief or other.hint}?"
    option = _option(state, picks, (Line(words, brief),), table, other)
    return replace(option, label=other.text, group="Instead", spot=other.spot)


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
    state: State, picks: Sequence[Pick], preview: tuple[Line, ...], table: _Table, own: Pick | None = None
) -> Option:
    """`state` is where the picks lead."""
    answers = tuple(each.answer for each in picks)
    if isinstance(request := RULES.request(state), Roll):
        if table.held.get(SQUAD) and is_a_units_check(state) and not any(it.hint == "route" for it in picks):
            name, caption, _ = reason(state)
            return Option(name, caption, "OK", "Its die is thrown already", _corner(state), preview, answers)
        option = _roll(state, request, table._replace(held={}))
        by_box = option.whose != "player"
        return replace(option, answers=answers, preview=preview, decision=True, enemy_turn=by_box)
    named = own or next((each for each in picks if each.text), None)
    name = shortened(named.text, _NAME_WIDTH) if named else "Carry on"
    return Option(name, "Your choice", "OK", "Back: undo", _corner(state), preview, answers, enemy_turn=True)


def _roll(state: State, request: Roll, table: _Table) -> Option:
    held, (name, caption, whose) = table.held, reason(state)
    if is_a_units_check(state) and number_die(state) in held and SQUAD in held:
        whose = "dull"  # only its red die is wanted
    elif is_a_units_check(state) and number_die(state) not in held and table.together and checks.ready(state):
        dice, about = {SQUAD: 1 + len(checks.ready(state))}, f"Squad: {skill_name(state.skill)}"
        return Option(
            "Squad",
            (about, "Squad"),
            note="Read from left to right",
            corner=_corner(state),
            dice=dice,
            decision=False,
        )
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
