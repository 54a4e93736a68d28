"""Naming a frame, its target and its weapon, all of which throwing its pool accepts."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from tableside_firmware.game import Line, Option, Prompt, Subject
from tableside_firmware.games.mobile_frame_zero.names import RANGE_NAMES, about, aiming, full, short
from tableside_firmware.games.mobile_frame_zero.rolls import players_dice
from tableside_firmware.games.mobile_frame_zero.routes import Route
from tableside_firmware.screens.words import counted, line
from tableside_rules.game import Choice
from tableside_rules.mobile_frame_zero.pilot import armed, likely_targets
from tableside_rules.mobile_frame_zero.pool import D8S, pool, ranges
from tableside_rules.mobile_frame_zero.rounds import PASS, Activate
from tableside_rules.mobile_frame_zero.state import NONE, TERRAIN, Frame, State
from tableside_rules.mobile_frame_zero.tables import DIRECT


class Weapon(NamedTuple):
    range: str
    rockets: int = 0


def frame_prompt(route: Route, choice: Choice, step: Activate) -> Prompt:
    """A row for each frame, with its best weapon. Any other is a prompt further on."""
    state, rows = route.state, []
    for key in choice.options:
        if key == PASS:
            name, after = (state.companies[company].name for company in step.waiting(state)[:2])
            passes = (*route.answers, PASS)
            rows.append(
                [Option(f"{name} passes", f"{name} to go", "Pass", f"{after} goes next", answers=passes)]
            )
            continue
        frame, chosen = state.frames[key], route.then([("frame", key)])
        targets = likely_targets(state, key, state.enemies_of(key))
        targets.insert(len(targets) if armed(frame) else 0, NONE)
        other = Option(
            f"{short(state, key)} aims",
            about(state, key, "{}"),
            "Other attack",
            "Range, rockets or terrain",
            answers=chosen.answers,
        )
        row, subject = (
            [*_aimed(chosen, frame, next(_weapons(frame)), targets), other],
            Subject(full(state, key), key),
        )
        rows.append([replace(option, subject=subject) for option in row])
    return Prompt(rows, up="frame", down="target", subjects="Which frame?")


def weapon_prompt(route: Route, choice: Choice, key: str) -> Prompt:
    """A row for each weapon of a frame that is chosen already, or has been attacked."""
    frame = route.state.frames[key]
    best, *others = _weapons(frame)
    targets = likely_targets(route.state, key, choice.options)
    targets.sort(key=lambda target: armed(frame) or target != NONE)
    rows = [_aimed(route, frame, best, targets)]
    rows += [_aimed(route, frame, weapon, [it for it in targets if it != NONE]) for weapon in others]
    subjects = (Subject(_weapon_words(weapon)) for weapon in (best, *others))
    rows = [[replace(option, subject=it) for option in row] for it, row in zip(subjects, rows, strict=True)]
    return Prompt(rows, up="weapon" * bool(others), down="target", subjects="Which weapon?")


def _weapons(frame: Frame) -> Iterator[Weapon]:
    for at in ranges(frame):
        least, most = (DIRECT not in frame.systems, frame.rockets) if at == DIRECT else (0, 0)
        yield from (Weapon(at, rockets) for rockets in range(least, most + 1))


def _aimed(route: Route, frame: Frame, weapon: Weapon, targets: list[str]) -> list[Option]:
    # The choices that follow are the same whatever the target.
    wanted_answers = ("target", TERRAIN), ("range", weapon.range), ("rockets", str(weapon.rockets))
    arming, state, options = route.then(wanted_answers).answers[len(route.answers) + 1 :], route.state, []
    for target in targets:
        used = None if target == NONE else weapon
        dice = pool(frame, *used) if used else pool(frame, None)
        options.append(
            Option(
                f"{short(state, frame.key)} rolls",
                aiming(state, frame.key, target),
                preview=(*_armament(used, dice), *_known_of(state, target)),
                answers=(*route.answers, target, *(arming if used else ())),
                dice=players_dice(state, dice),
                spot=target,
                label="No target" if target == NONE else f"At {full(state, target)}",
            )
        )
    return options


def _weapon_words(weapon: Weapon) -> str:
    return RANGE_NAMES[weapon.range] + f", {counted(weapon.rockets, 'rocket')}" * bool(weapon.rockets)


def _armament(weapon: Weapon | None, dice: Mapping[str, int]) -> list[Line]:
    d8s = sum(dice.get(colour, 0) for colour in D8S)
    if weapon is None:
        return [Line(f"With {d8s} d8", "")] if d8s else []
    words = _weapon_words(weapon)
    return [line(f"{words}; {d8s} d8" if d8s else words, words)]


def _known_of(state: State, key: str) -> list[Line]:
    if (target := state.frames.get(key)) is None:
        return []
    dice = [f"def {target.defence}"] * (target.defence is not None) + [f"spot {target.spot}"] * bool(
        target.spot
    )
    return [Line(f"Target: {', '.join(dice)}", "")] if dice else []
