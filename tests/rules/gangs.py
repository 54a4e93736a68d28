"""Necromunda positions to test from, and exact chances from them."""

import json
from fractions import Fraction
from itertools import product

from tableside_rules.game import Roll
from tableside_rules.necromunda import Necromunda, agenda, edits
from tableside_rules.necromunda.combat import Combat

RULES = Necromunda()
D6 = range(1, 7)
USUAL = {"m": 4, "ws": 3, "bs": 3, "s": 3, "t": 3, "w": 1, "i": 3, "a": 1, "ld": 7}
GUN = {"kind": "basic", "range": [12, 24], "strength": 3, "ammo": 4}
WEAPONS = {
    "gun": GUN,
    "sure": GUN | {"ammo": 2},
    "fickle": GUN | {"ammo": 6},
    "heavy": GUN | {"strength": 4, "save": -1},
    "cannon": GUN | {"kind": "heavy", "damage": "d3"},
    "launcher": GUN | {"blast": True},
    "sword": {"kind": "close", "parry": True},
    "maul": {"kind": "close", "strength": "user+2", "two-handed": True},
}


def fighter(*weapons, **given):
    profile = [given.pop(name, usual) for name, usual in USUAL.items()]
    return {"profile": profile, "weapons": list(weapons or ["gun"]), **given}


class Table:
    """Gang a's first movement phase, with gangs of five unless `sizes` says otherwise."""

    def __init__(self, sizes=(5, 5), chart="sheet", **fighters):
        gangs = {
            side: {
                "fighters": {f"{side}{n}": fighters.get(f"{side}{n}", fighter()) for n in range(1, size + 1)}
            }
            for side, size in zip("ab", sizes, strict=True)
        }
        self.state = RULES.start(
            {"content": json.dumps({"weapons": WEAPONS, "gangs": gangs}), "wound-chart": chart}
        )
        self.events = []
        self.say({"gang-a": [6], "gang-b": [1]})

    def say(self, *answers):
        for answer in answers:
            self.state, events = RULES.answer(self.state, answer)
            self.events += events
        return self

    def roll(self, *values):
        """In the order of the request, which must be for just that many."""
        assert sum(self.request.dice.values()) == len(values), self.request
        dice = iter(values)
        return self.say({it: [next(dice) for _ in range(count)] for it, count in self.request.dice.items()})

    def then(self, *steps):
        self.state.next(*steps)
        agenda.settle(self.state)
        return self

    def edit(self, **statuses):
        for each, status in statuses.items():
            self.state = edits.edited(self.state, f"{each}.status", status)
        return self

    def shoot(self, shot="gun in-range open"):
        return self.say("done", "a1>b1", shot)

    def charge(self, *pairs):
        for pair in pairs or ["a1>b1"]:
            self.say("charge", pair)
        return self.say("done", "done")

    def brawl(self):
        """A bout of a1 and b1 with nobody charging."""
        self.state.join("a1", "b1")
        return self.then(Combat()).say("level")

    def last(self, kind):
        return [event for event in self.events if event["event"] == kind][-1]

    def __getitem__(self, each):
        return self.state[each]

    @property
    def request(self):
        return RULES.request(self.state)


def throws(roll):
    for values in product(*(product(D6, repeat=count) for count in roll.dice.values())):
        yield dict(zip(roll.dice, values, strict=True))


def chance_of(happened, state, events=()):
    """Over every way in which the dice can fall before the next choice."""
    if happened(state, events):
        return Fraction(1)
    if not isinstance(roll := RULES.request(state), Roll):
        return Fraction(0)
    outcomes = [RULES.answer(state, dice) for dice in throws(roll)]
    return sum(chance_of(happened, *outcome) for outcome in outcomes) / len(outcomes)


def told(kind, **facts):
    return lambda state, events: any(it["event"] == kind and facts.items() <= it.items() for it in events)


def tough():
    """Nothing but the dice to hit are thrown at him."""
    return fighter(t=10)
