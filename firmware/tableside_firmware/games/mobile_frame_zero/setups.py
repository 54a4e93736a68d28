"""A new game's players and their companies, as fields that a menu can change."""

from tableside_firmware.game import Blank, Field, Form, Setup, Text
from tableside_firmware.games.mobile_frame_zero.names import parts
from tableside_firmware.screens.words import counted
from tableside_rules.content import CONTENT
from tableside_rules.mobile_frame_zero import MobileFrameZero
from tableside_rules.mobile_frame_zero.muster import (
    BOX,
    EVERYTHING,
    SCORES,
    TYPED,
    d8_of,
    keeps_of,
    mustered,
    size_of,
    written,
)
from tableside_rules.mobile_frame_zero.own_content import Tables, tables
from tableside_rules.mobile_frame_zero.tables import DESIGNS, MOST_FRAMES, ROSTERS, SIZES

HELP = {
    "players": "How many play: 2 (the default) to 5.",
    "companies": "The companies by seat, such as red,blue=line+line+gunner+lookout. Default: red,blue",
    "d8": "The d8s: typed (the default) if you throw them, or box to have it roll them.",
    "keeps": "What the box keeps: everything (the default), or scores, with the order and the clock.",
}
FORMS = (
    Form(
        "Frames",
        "frames.<frame>",
        (Blank("name", "Line"), Blank("systems", "defence, movement, comms, direct", "list")),
    ),
    Form(
        "Companies",
        "companies.<company>",
        (
            Blank("name", "Red"),
            Blank("frames", "line, line, gunner, lookout", "list"),
            Blank("rockets", "1, 1, 1, 0", "list"),
        ),
    ),
)
_KEEPS = {EVERYTHING: "Everything", SCORES: "Scores only"}
_D8S = {TYPED: "You throw", BOX: "Box rolls"}


def setup_fields(setup: Setup) -> list[Field]:
    """A seat's keys are such as `1` for its company, `1.frames` for their number and `1.3` for the third."""
    known, seated = _tables(setup), mustered(setup)
    companies = {key: roster.name for key, roster in known.rosters.items()}
    designs = {key: design.name for key, design in known.designs.items()}
    counts = {str(count): str(count) for count in range(1, MOST_FRAMES + 1)}
    fields = [
        Field("players", "Players", str(len(seated)), {str(count): str(count) for count in SIZES}),
        Field("d8", "d8 dice", d8_of(setup), _D8S),
        Field("keeps", "Box keeps", keeps_of(setup), _KEEPS, usual=EVERYTHING),
        *(Field(str(seat), f"Player {seat}", key, companies) for seat, key in enumerate(seated, 1)),
    ]
    for seat, roster in enumerate(seated.values(), 1):
        fields.append(Field(f"{seat}.frames", f"{roster.name} frames", str(len(roster.frames)), counts))
        for number, design in enumerate(roster.frames, 1):
            fields.append(Field(f"{seat}.{number}", f"{roster.name} {number}", design, designs))
    return fields


def setup_with(setup: Setup, key: str, value: str) -> Setup:
    if key in ("d8", "keeps"):
        return {**setup, key: value}
    known, seats = _tables(setup), list(mustered(setup).items())
    if key == "players":
        return {**setup, key: value, "companies": written(dict(seats[: int(value)]), known)}
    number, _, part = key.partition(".")
    company, roster = seats[seat := int(number) - 1]
    frames = list(roster.frames)
    if part == "frames":
        frames = (frames + frames[-1:] * MOST_FRAMES)[: int(value)]
    elif part:
        frames[int(part) - 1] = value
    if part:
        seats[seat] = company, roster._replace(frames=tuple(frames))
    else:  # a company that is seated already changes places
        chosen = value, dict(seats).get(value, known.rosters[value])
        seats = [(company, roster) if other == value else (other, theirs) for other, theirs in seats]
        seats[seat] = chosen
    return {**setup, "companies": written(dict(seats), known)}


def setup_note(setup: Setup, key: str | None) -> Text:
    known, seated = _tables(setup), mustered(setup)
    size, kind = SIZES[len(seated)], size_of(seated)
    usual = " or ".join(f"{counts[0]}-{counts[-1]}" for counts in (size.skirmish, size.battle))
    if key is None and kind is None:
        return f"Odd sizes: {usual} each"
    if key is None:
        ours = (
            all(ROSTERS.get(it) == known.rosters[it] for it in seated)
            and DESIGNS.items() <= known.designs.items()
        )
        return f"Our own starter {kind}" if ours else f"A {kind} from your file"
    if key == "players":
        return f"{counted(size.stations, 'station')} each"
    if key == "keeps":
        return "Scores, order and clock" if keeps_of(setup) == SCORES else "Dice, damage and scores"
    if key == "d8":
        return "The camera reads them"
    number, _, part = key.partition(".")
    company, roster = list(seated.items())[int(number) - 1]
    if part.isdecimal():
        systems = known.designs[roster.frames[int(part) - 1]].systems
        return parts(systems) if systems else "No systems"
    origin = "Our starter" if ROSTERS.get(company) == known.rosters[company] else "From your file"
    return f"{f'Usually {usual}' if part else origin}; score {MobileFrameZero().start(setup).score(company)}"


def _tables(setup: Setup) -> Tables:
    return tables(setup.get(CONTENT, ""))
