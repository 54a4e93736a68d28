"""Sets up a position of Paper 'Mech in a line, and plays on from it."""

from tableside_rules import Choice
from tableside_rules.agenda import settle
from tableside_rules.paper_mech import PaperMech
from tableside_rules.paper_mech.flight import AWAY
from tableside_rules.paper_mech.loadout import STANDARD
from tableside_rules.paper_mech.radar import SPACES
from tableside_rules.paper_mech.state import Enemy
from tableside_rules.paper_mech.time_track import Battle
from tableside_rules.paper_mech.waves import EndWave

RULES = PaperMech()
NEVER = 50
"""A time far enough off that the enemy only stands there."""


def enemy(code, space, attack=1, time=NEVER, damage=0, outbound=False, setup=()):
    kind = RULES.start(dict(setup)).edition.enemies[code]
    return Enemy(
        code, kind, AWAY if space == "away" else SPACES[f"radar.{space}"], attack, time, damage, outbound
    )


def position(*enemies, loadout=STANDARD, damage=None, setup=(), **fields):
    state = RULES.start({**dict(setup), "loadout": loadout})
    state.enemies = list(enemies)
    state.wave_armour = sum(each.kind.armour for each in enemies)
    state.damage |= damage or {}
    for name, value in fields.items():
        setattr(state, name, value)
    state.agenda = [Battle(), EndWave()]
    settle(state)
    return state


def play(state, *answers):
    for answer in answers:
        state, _ = RULES.answer(state, answer)
    return state


def wait(state):
    """Let time pass until something other than the chance to haste comes up."""
    while isinstance(request := RULES.request(state), Choice) and request.about == "wait":
        state = play(state, "continue")
    return state


def act(state, action, *answers):
    """Decline any free move, choose an action, and give these answers when it comes due."""
    if "none" in getattr(RULES.request(state), "options", ()):
        state = play(state, "none")
    return play(wait(play(state, action)), *answers)


def attack(*dice):
    return {"attack": list(dice)}


def hit(location, circle, *dice):
    return {"location": [location], "circle": [circle], "attack": list(dice)}


def asked(state):
    request = RULES.request(state)
    return set(request.options) if isinstance(request, Choice) else request.dice
