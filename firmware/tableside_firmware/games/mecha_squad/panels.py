"""The sheet at full size, for the browser."""

from tableside_firmware.games.mecha_squad.names import (
    BONUSES,
    SLOTS,
    ZONES,
    ability_words,
    dice_words,
    die_spots,
    line_name,
    reroll_words,
)
from tableside_firmware.games.mecha_squad.views import zone_words
from tableside_firmware.screens.panels import Facts, Figure, Ink, Panel, Track, Tracks
from tableside_rules.mecha_squad.city import at, name_of
from tableside_rules.mecha_squad.state import Mecha, State

_MARGIN, _MAP, _BOX = 12, 188, 22


def panels(state: State) -> list[Panel]:
    found: list[Panel] = [] if state.on_paper else [_city(state)]
    found += [_hand(state)] if state.dice else []
    found += [_monster(state), _turn(state)]
    for pilot, mecha in enumerate(state.mechas, 1):
        found += [_parts(state, pilot, mecha), _grid(state, pilot, mecha)]
    return found


def _hand(state: State) -> Figure:
    figure = Figure("Attack dice", 200, 26, caption="Tap those to re-roll" * bool(state.reroll))
    for place, (die, spot) in enumerate(zip(state.dice, die_spots(state.dice), strict=True)):
        figure.token(
            middle := (12.5 + 25 * place, 13), str(die.value), "enemy" if die.colour == "red" else "white", 16
        )
        figure.spot(spot, middle, 12)
    return figure


def _boxes(count: int, crossed: int) -> list[list[bool]]:
    return [[box < crossed for box in range(first, min(first + 5, count))] for first in range(0, count, 5)]


def _monster(state: State) -> Tracks:
    rows, lost = [], state.sheet.life - state.life
    for mood, boxes in state.sheet.moods.items():
        alone = len(state.sheet.moods) == 1
        note = f"{state.life} left" * (mood == state.mood)
        rows.append(Track("Life" if alone else mood.capitalize(), _boxes(boxes, lost), note))
        lost -= boxes
    return Tracks(f"Stage {state.sheet.stage} monster", rows)


def _turn(state: State) -> Facts:
    fate = state.fate
    rows = [
        ("Pilot's dice", ", ".join(f"{colour} {value}" for colour, value in fate.own.items())),
        ("Foe's dice", ", ".join(f"{colour} {value}" for colour, value in fate.enemy.items())),
        ("Black die", f"{fate.black}, {SLOTS[fate.slot]}" if fate.black else ""),
        ("Attack", f"{dice_words(state.dice)}; {reroll_words(state.reroll)}" if state.dice else ""),
        ("Abilities", "barred" * state.barred),
        ("Bonus", BONUSES.get(state.bonus, "")),
        ("Next bonus", BONUSES.get(state.next_bonus, "")),
        ("Coin", state.coin),
        *((name, zone_words(state, zone)) for zone, name in ZONES.items()),
    ]
    return Facts(f"Turn {max(1, state.turn)}, pilot {state.pilot}", [row for row in rows if row[1]])


def _parts(state: State, pilot: int, mecha: Mecha) -> Tracks:
    rows = [
        Track(
            part.capitalize(),
            _boxes(boxes, boxes - mecha.parts[part]),
            "destroyed" * (not mecha.parts[part]),
            f"pilot.{pilot}.{part}",
        )
        for part, boxes in state.sheet.parts.items()
    ]
    return Tracks(f"Pilot {pilot}", rows)


def _grid(state: State, pilot: int, mecha: Mecha) -> Figure:
    grid = state.sheet.grid
    title = f"Pilot {pilot}: {', '.join(ability_words(mecha.uses)) or 'no abilities'}"
    figure = Figure(title, _MARGIN + _MAP, max(_MARGIN + len(grid.rows) * _BOX, len(grid.lines) * 12) + 4)
    _label(figure, len(grid.rows), len(grid.columns), _BOX)
    for row, values in enumerate(grid.values):
        for column, value in enumerate(values):
            x, y, crossed = (
                _MARGIN + column * _BOX,
                _MARGIN + row * _BOX,
                name_of(row, column) in mecha.crossed,
            )
            figure.box(x, y, _BOX - 2, _BOX - 2, "you" if crossed else "faint")
            figure.text((x + _BOX / 2 - 1, y + _BOX / 2 - 1), str(value), "dark" if crossed else "plain", 11)
            figure.spot(
                f"pilot.{pilot}.{name_of(row, column)}", (x + _BOX / 2 - 1, y + _BOX / 2 - 1), _BOX / 2 - 2
            )
    middle = _MARGIN + (len(grid.columns) * _BOX + _MAP) / 2
    for number, (line, uses) in enumerate(grid.rewards.items()):
        words = f"{line_name(line)}: {', '.join(ability_words(uses))}"
        figure.text((middle, 10 + number * 12), words, "you" if line in mecha.unlocked else "plain", 7)
    return figure


def _city(state: State) -> Figure:
    rows = state.sheet.city.rows
    size = _MAP // max(len(rows), len(rows[0]))
    figure = Figure("City", _MARGIN + len(rows[0]) * size, _MARGIN + len(rows) * size)
    _label(figure, len(rows), len(rows[0]), size)
    for row, marks in enumerate(rows):
        for column, mark in enumerate(marks):
            square, x, y = at([(row, column)]), _MARGIN + column * size, _MARGIN + row * size
            ink: Ink = "enemy" if square & state.filled else "reach" if square & state.outline else "faint"
            if mark != "X":
                figure.box(x, y, size - 1, size - 1, ink)
            if mark not in ".X":
                figure.text((x + size / 2, y + size / 2), mark, "dark" if ink == "enemy" else "plain")
            figure.spot(
                f"city.{name_of(row, column)}", (x + size / 2 - 0.5, y + size / 2 - 0.5), size / 2 - 1
            )
    return figure


def _label(figure: Figure, rows: int, columns: int, size: int) -> None:
    for row in range(rows):
        figure.text((_MARGIN / 2, _MARGIN + (row + 0.5) * size), str(row + 1), size=7)
    for column in range(columns):
        figure.text((_MARGIN + (column + 0.5) * size, _MARGIN / 2), name_of(0, column)[0].upper(), size=7)
