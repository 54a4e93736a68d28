"""A state as JSON: the form in saves, and the `state` that other programs read."""

from collections.abc import Container, Iterable
from typing import TypeVar

from tableside_rules.codec import one_of, position_of
from tableside_rules.content import CONTENT
from tableside_rules.game import Json
from tableside_rules.mecha_squad.agenda import is_a_question
from tableside_rules.mecha_squad.city import ZONES, named, names
from tableside_rules.mecha_squad.combinations import FACES, Die
from tableside_rules.mecha_squad.own_content import sheets
from tableside_rules.mecha_squad.state import OUTCOMES, Fate, Mecha, State, Step
from tableside_rules.mecha_squad.tables import ABILITIES, BONUSES, COLOURS, LEVELS, Sheet

T = TypeVar("T")


def to_json(state: State) -> Json:
    fate = state.fate
    return {
        "stage": state.sheet.stage,
        "turn": state.turn,
        "pilot": state.pilot,
        "monster": {"life": state.life, "state": state.mood},
        "mechas": [
            {
                "parts": dict(mecha.parts),
                "crossed": sorted(mecha.crossed),
                "unlocked": sorted(mecha.unlocked),
                "abilities": list(mecha.uses),
            }
            for mecha in state.mechas
        ],
        "city": {
            "on_paper": state.on_paper,
            "shapes": state.drawn,
            "filled": names(state.filled),
            "outline": names(state.outline),
            "threatened": list(state.threatened),
            "damaged": list(state.damaged),
            "last_turn": state.last_turn or None,
        },
        "coin": state.coin,
        "bonus": state.bonus or None,
        "next_bonus": state.next_bonus or None,
        "thrown": {colour: list(values) for colour, values in state.thrown.items()},
        "fate": {
            "own": dict(fate.own),
            "enemy": dict(fate.enemy),
            "black": fate.black or None,
            "slot": fate.slot or None,
        },
        "attack": {
            "dice": [die._asdict() for die in state.dice],
            "reroll": list(state.reroll),
            "barred": state.barred,
        },
        "outcome": state.outcome or None,
        "memory": {
            CONTENT: state.sheet.content,
            **({"level": state.sheet.level} if state.sheet.level != LEVELS[0] else {}),
            "agenda": [step.to_json() for step in state.agenda],
        },
    }


def from_json(data: Json) -> State:
    with position_of("Mecha Squad"):
        sheet = sheets(data["memory"][CONTENT])[data["stage"]]
        sheet = sheet.at_level(one_of(data["memory"].get("level", LEVELS[0]), LEVELS))
        city, fate, attack = data["city"], data["fate"], data["attack"]
        state = State(
            sheet,
            on_paper=bool(city["on_paper"]),
            mechas=[_mecha(mecha, sheet) for mecha in data["mechas"]],
            life=one_of(data["monster"]["life"], range(sheet.life + 1)),
            mood=one_of(data["monster"]["state"], sheet.moods),
            outline=named(city["outline"]),
            agenda=[Step.from_json(step) for step in data["memory"]["agenda"]],
            filled=named(city["filled"]),
            drawn=int(city["shapes"]),
            threatened=_all_of(city["threatened"], ZONES),
            damaged=_all_of(city["damaged"], ZONES),
            last_turn=int(city["last_turn"] or 0),
            coin=one_of(data["coin"], ("heads", "tails")),
            turn=int(data["turn"]),
            pilot=one_of(data["pilot"], range(1, len(data["mechas"]) + 1)),
            bonus=one_of(data["bonus"] or "", ("", *BONUSES)),
            next_bonus=one_of(data["next_bonus"] or "", ("", *BONUSES)),
            thrown={colour: _all_of(values, FACES) for colour, values in data["thrown"].items()},
            fate=Fate(dict(fate["own"]), dict(fate["enemy"]), int(fate["black"] or 0), fate["slot"] or ""),
            barred=bool(attack["barred"]),
            dice=tuple(
                Die(one_of(die["colour"], COLOURS), one_of(die["value"], FACES), bool(die["changed"]))
                for die in attack["dice"]
            ),
            reroll=_all_of(attack["reroll"], COLOURS),
            outcome=one_of(data["outcome"] or "", ("", *OUTCOMES)),
        )
        if not state.outcome and not is_a_question(state.agenda[0].ask(state)):
            raise ValueError("it asks nothing")
    return state


def _mecha(data: Json, sheet: Sheet) -> Mecha:
    return Mecha(
        {part: one_of(data["parts"][part], range(boxes + 1)) for part, boxes in sheet.parts.items()},
        frozenset(_all_of(data["crossed"], sheet.grid.boxes)),
        frozenset(_all_of(data["unlocked"], sheet.grid.lines)),
        _all_of(data["abilities"], ABILITIES),
    )


def _all_of(values: Iterable[T], allowed: Container[object]) -> tuple[T, ...]:
    return tuple(one_of(value, allowed) for value in values)
