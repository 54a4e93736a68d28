"""Puts a step's roll to the players: whose it is, what it is for, and what it needs."""

from dataclasses import replace

from tableside_firmware.game import Line, Option, Purpose, Text
from tableside_firmware.game.prompts import Whose
from tableside_firmware.games.necromunda.names import at_least, fighter_name, gang_name, versus
from tableside_firmware.screens.words import counted, line
from tableside_rules.game import Dice, Roll
from tableside_rules.necromunda import blasts, nerve
from tableside_rules.necromunda.charts import HOPELESS
from tableside_rules.necromunda.combat import OBSTACLE, Bout, Clash, Reroll
from tableside_rules.necromunda.harm import Harm
from tableside_rules.necromunda.shooting import Ammo, Fire
from tableside_rules.necromunda.shots import TOO_FAR, Shot
from tableside_rules.necromunda.state import State, Step
from tableside_rules.necromunda.turn import Recover

PURPOSES = {
    "hit": Purpose("to-hit", said="to hit"),
    "wound": Purpose("wound", colour=1, said="to wound"),
    "save": Purpose("save", colour=2, said="to save"),
    "injury": Purpose("injury", colour=3, said="injury"),
    "gang-a": Purpose("gang A", said="for A"),
    "gang-b": Purpose("gang B", colour=1, said="for B"),
    "scatter": Purpose("scatter", said="scatter"),
    "artillery": Purpose("artillery", colour=1, said="artillery"),
    "distance": Purpose("distance", dull=True),
    "sixes": Purpose("first", dull=True),
    "units": Purpose("second", colour=1, dull=True),
    **{
        it: Purpose(it)
        for it in ("damage", "ammo", "parry", "leadership", "initiative", "wild", "shell", "debris")
    },
}
COVER_NAMES = {"open": "In the open", "partial": "Partial cover", "cover": "In cover"}
INJURIES = "1 flesh, 2-5 down, 6 out"


def pending_option(state: State, held: Dice) -> Option:
    """For the roll that is due, less the dice that are down already."""
    option = roll_option(state, step := state.agenda[0])
    missing = {
        purpose: left
        for purpose, count in option.dice.items()
        if (left := count - len(held.get(purpose, ())))
    }
    if (last := _ends_the_chain(state, step, held)) is None:
        return replace(option, dice=missing, decision=False)
    chain = list(option.dice)
    earlier = {purpose: missing[purpose] for purpose in chain[: chain.index(last)] if purpose in missing}
    return replace(option, dice=earlier or missing, whose="player" if earlier else "futile", decision=False)


def _ends_the_chain(state: State, step: Step, held: Dice) -> str | None:
    """The die of a single hit after which no other can matter."""
    harm = step.harm(state) if isinstance(step, Fire) else step
    if not isinstance(harm, Harm) or harm.count > 1:
        return None
    if isinstance(step, Fire) and "hit" in held and held["hit"][0] < step.needs(state):
        return "hit"
    if "wound" in held and held["wound"][0] < harm.wounds_on(state):
        return "wound"
    return "save" if "save" in held and held["save"][0] >= harm.saves_on(state) else None


def roll_option(state: State, step: Step, *answers: str) -> Option:
    """For a step that is due, or that those answers lead to."""
    roll = step.ask(state)
    dice = roll.dice if isinstance(roll, Roll) else {}
    whose: Whose = "dull" if dice and all(PURPOSES[purpose].dull for purpose in dice) else "player"
    return replace(_worded(state, step), answers=answers, dice=dice, whose=whose)


def _worded(state: State, step: Step) -> Option:
    def about(fighter: str, what: str, note: Text, corner: str = "") -> Option:
        name = fighter_name(state, fighter)
        return Option(f"{name} {what}", (f"{name}: {what}", name), note=note, corner=corner)

    def leadership(fighter: str, what: str, outcome: str) -> Option:
        most = state[fighter].profile.ld
        return about(fighter, what, f"{most} or less {outcome}", f"Ld {most}")

    match step:
        case Fire():
            return _shot(state, step)
        case Harm():
            return _harm(state, step)
        case Clash():
            caption = versus(state, step.fighters[0], " v ", step.fighters[1])
            return Option(
                f"{fighter_name(state, step.fighters[0])} fights",
                caption,
                preview=(ground := _ground(state, step),),
                label=ground.text,
            )
        case Reroll():
            who = step.parrier(state)
            option = about(step.fighters[who], "parries", f"Re-roll the other's {max(step.dice[1 - who])}")
            return replace(option, preview=(scores(state, step),))
        case Ammo(shooter, key):
            gun = state[shooter].weapon(key)
            return about(shooter, "ammo", f"{gun.name} needs {at_least(gun.ammo)}", at_least(gun.ammo))
        case Recover(fighter):
            return about(fighter, "recovery", "1 up, 2-5 down, 6 out")
        case nerve.NerveTest(fighter):
            return leadership(fighter, "nerve", "holds")
        case nerve.Rally(fighter):
            return leadership(fighter, "rally", "rallies")
        case nerve.BottleTest() if leader := nerve.in_command(state):
            option, gang = leadership(leader.id, "", "fights on"), gang_name(state, state.side)
            return replace(option, name="bottle test", caption=(f"{gang}: bottle test", "Bottle test"))
        case nerve.GetUp(fighter):
            most = state[fighter].profile.i
            option = about(fighter, "pinned", f"{most} or less gets up", f"I {most}")
            return replace(option, main="Gets up") if step.ask(state) is None else option
        case nerve.Flee(fighter):
            return about(fighter, "flees", "How many inches?")
        case blasts.Scatter():
            return Option("scatter", "Scatter + artillery", corner="miss")
        case blasts.Wild():
            return Option("wild shot", "Misfire: a wild shot", note="1 backfires, 6 is a dud")
        case blasts.Fly():
            return Option("distance", "How far does it fly?")
        case blasts.Land():
            return Option("direction", "Which way does it go?")
        case blasts.Shell():
            return Option("shell", "Unexploded shell", note=f"{blasts.SHELL_BURSTS_ON} or more sets it off")
        case blasts.Debris():
            return Option("debris", f"Debris over {gang_name(state, state.side)}", note="A 1 hits someone")
        case blasts.DebrisFalls():
            return Option("falling debris", "Whom does it hit?")
    return Option("roll-off", "Who starts? A + B")


def _shot(state: State, fire: Fire) -> Option:
    shot = fire.shot(state)
    name, caption = (
        f"{fighter_name(state, fire.shooter)} shoots",
        versus(state, fire.shooter, " at ", fire.target),
    )
    label = "Out of range" if shot.band == TOO_FAR else COVER_NAMES[shot.cover]
    option = Option(name, caption, preview=(_situation(shot),), label=label)
    if shot.needs >= HOPELESS:
        return replace(
            option,
            main="A miss",
            note="Beyond its range" if shot.band == TOO_FAR else f"It needs {shot.needs}",
        )
    if shot.needs > 6 and not fire.second:
        then = replace(fire, second=True).needs(state)
        return replace(option, corner=f"6,{at_least(then)}", note=f"Needs {shot.needs}: a 6 first")
    return replace(option, corner=at_least(fire.needs(state)), note=f"Hits on {at_least(fire.needs(state))}")


def _situation(shot: Shot) -> Line:
    name = shot.weapon.name
    if shot.band == TOO_FAR:
        return line(f'{name}: over {shot.inches}"')
    band = [shot.band] if shot.band in ("short", "long") else []
    rest = [shot.cover, *shot.extras]
    full = f"{name}: " + ", ".join([" ".join([*band, f'{shot.inches}"']), *rest])
    briefs = (" ".join(word[:most] for word in (name, *band, *rest)) for most in (8, 5, 4))
    fitting = line(full, *briefs).text
    return Line(fitting, fitting)


def _harm(state: State, harm: Harm) -> Option:
    name = fighter_name(state, harm.target)
    if harm.stage == "wound":
        needs, caption = harm.wounds_on(state), (f"{counted(harm.count, 'hit')} on {name}", f"Wound {name}")
        if not harm.dice(state):
            return Option(f"{name} hit", caption, main="Cannot wound")
        note = f"S{harm.strength} v T{state[harm.target].profile.t}: wounds on {at_least(needs)}"
        return Option(
            f"{name} hit", caption, note=(note, f"Wounds on {at_least(needs)}"), corner=at_least(needs)
        )
    if harm.stage == "save":
        needs_text = at_least(harm.saves_on(state))
        return Option(f"{name} save", f"{name}: armour", note=f"Saves on {needs_text}", corner=needs_text)
    note = INJURIES if harm.stage == "injury" else f"{harm.damage.upper()} for each wound"
    return Option(f"{name} {harm.stage}", f"{name}: {harm.stage}", note=note)


def _ground(state: State, bout: Bout) -> Line:
    height = "Level" if bout.ground.startswith("level") else f"{bout.ground[0].upper()} higher"
    a, b = (sum(bout.bonuses(state, who).values()) for who in (0, 1))
    ground = height + f", {OBSTACLE}" * (OBSTACLE in bout.ground)
    fitting = line(f"{ground}: {a:+} v {b:+}", ground).text
    return Line(fitting, fitting)


def scores(state: State, bout: Bout) -> Line:
    a, b = (sum(bout.score(state, who).values()) for who in (0, 1))
    return line(f"So far A {a}, B {b}")
