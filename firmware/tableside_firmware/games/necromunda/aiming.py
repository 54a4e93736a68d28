"""Who shoots at whom, and how. A shot like the shooter's last needs no press."""

from collections.abc import Sequence
from dataclasses import replace

from tableside_firmware.game import Odds, Option, Prompt, Subject
from tableside_firmware.games.necromunda.names import at_least, fighter_name, gang_name
from tableside_firmware.games.necromunda.rolls import roll_option
from tableside_rules.game import Choice
from tableside_rules.necromunda import charts
from tableside_rules.necromunda.shooting import DONE, Aim, Fire, Shooting
from tableside_rules.necromunda.shots import COVERS, TOO_FAR, Shot, likeliest_shot
from tableside_rules.necromunda.state import Fighter, State


def pair_rows(state: State, pairs: Sequence[str], verb: str, last: str = "") -> dict[str, list[Option]]:
    """A row for each attacker: round the roster from his last target, or that of the `last` to shoot."""
    places = {fighter: place for place, fighter in enumerate(state.fighters)}

    def unlikeliness(pair: str) -> tuple[bool, bool]:
        attacker, target = pair.split(">")
        aim = state[attacker].aim or (state[last].aim if last else ())
        return state[target].casualty, bool(aim) and places[target] < places[aim[0]]

    rows: dict[str, list[Option]] = {pair.split(">")[0]: [] for pair in pairs}
    for pair in sorted(pairs, key=unlikeliness):
        attacker, target = pair.split(">")
        name = fighter_name(state, attacker)
        rows[attacker].append(
            Option(
                f"{name} {verb}",
                (f"{name} {verb} at", f"{name} {verb}", name),
                fighter_name(state, target),
                "▲ next fighter   ▼ target",
                corner=_plight(state, state[target]),
                answers=(pair,),
                spot=target,
                subject=Subject(name, attacker),
            )
        )
    return rows


def _plight(state: State, fighter: Fighter) -> str:
    if fighter.status != "standing":
        return fighter.status
    return "engaged" if state.foes(fighter.id) else ""


def shooter_prompt(state: State, step: Shooting, choice: Choice) -> Prompt:
    """Up goes down the roster from the last to shoot, by way of the end of the phase."""
    rows = pair_rows(state, choice.options[:-1], "aims", step.last)
    for shooter, row in rows.items():
        target = row[0].answers[0].split(">")[1]
        if (target,) == state[shooter].aim[:1] and state[shooter].aim[-1] != TOO_FAR:
            again = likeliest_shot(state[shooter], state[target], overwatch=False).option
            shot = roll_option(state, Fire(shooter, target, again), *row[0].answers, again)
            row.insert(0, replace(shot, subject=row[0].subject, label=f"Again at {row[0].main}"))
    roster = list(state.fighters)
    passed = [it for it in rows if step.last and roster.index(it) < roster.index(step.last)]
    caption = f"{gang_name(state, state.side)}: shooting"
    done = Option("end of shooting", caption, "No more shots", "▲ those who have not", answers=(DONE,))
    ordered = [*(row for it, row in rows.items() if it not in passed), [done], *(rows[it] for it in passed)]
    return Prompt(ordered, up="next", down="change" if ordered[0][0].dice else "", subjects="Who shoots?")


def shot_prompt(state: State, aim: Aim) -> Prompt:
    """Down is cover. Up is range, then another weapon, then a fast or glimpsed target."""
    likeliest = likeliest_shot(state[aim.shooter], state[aim.target], aim.overwatch(state))

    def differences(shot: Shot) -> tuple[bool, ...]:
        return shot.extras != likeliest.extras, shot.weapon != likeliest.weapon, shot.band != likeliest.band

    def row(first: Shot) -> list[Option]:
        covers = dict.fromkeys((first.cover, *COVERS))
        shots = [*(replace(first, cover=cover) for cover in covers), replace(first, band=TOO_FAR)]
        options = (roll_option(state, Fire(aim.shooter, aim.target, it.option), it.option) for it in shots)
        how = ", ".join([first.weapon.name, f'to {first.inches}"', *first.extras])
        return [replace(option, label=f"{option.label}: {how}") for option in options]

    alike = (it for it in aim.shots(state) if it.cover == likeliest.cover and it.band != TOO_FAR)
    firsts = sorted(alike, key=differences)
    moving, weapon, band = differences(firsts[1 % len(firsts)])
    up = "moving" if moving else "weapon" if weapon else "range" * band
    return Prompt([row(first) for first in firsts], up=up, down="cover")


def odds(state: State, option: Option) -> Odds:
    match state.agenda[0], option.answers:
        case Shooting(), (pair, shot):
            shooter, target = pair.split(">")
            fire = Fire(shooter, target, shot)
        case Aim(shooter, target), (shot,):
            fire = Fire(shooter, target, shot)
        case _:
            return Odds()
    if not option.dice:
        return Odds()
    harm, hit = fire.harm(state), charts.chance_to_hit(fire.shot(state).needs)
    needs = {"wound": harm.wounds_on(state), "save": harm.saves_on(state)}
    rolls = ", ".join(
        f"{it} {at_least(die)}" if die < charts.NEVER else f"no {it}" for it, die in needs.items()
    )
    hurts = f"{rolls.capitalize()}: {float(hit * harm.chance_unsaved(state)):.0%}"
    return Odds(corner=f"{option.corner} {float(hit):.0%}", asides=(_sum(fire.shot(state)), hurts))


def _sum(shot: Shot) -> tuple[str, ...]:
    skill, modifiers = f"BS{shot.shooter.bs}", shot.modifiers
    named = " ".join((skill, *(f"{name}{value:+}" for name, value in modifiers.items())))
    return named, f"{skill} {sum(modifiers.values()):+} in all"
