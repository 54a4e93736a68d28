"""The radar, the time track, damage and a load-out's arcs, at full size for the browser."""

from collections.abc import Iterable
from itertools import groupby

from tableside_firmware.games.paper_mech.forms import BAND_NAMES
from tableside_firmware.games.paper_mech.names import enemy_name
from tableside_firmware.screens.panels import Facts, Figure, Ink, Panel, Point, Track, Tracks, polar
from tableside_rules.paper_mech.loadout import FREE_WEIGHT
from tableside_rules.paper_mech.mech import BOXES, row_of
from tableside_rules.paper_mech.radar import BANDS, REAR
from tableside_rules.paper_mech.state import Enemy, State
from tableside_rules.paper_mech.tables import ARCS, CIRCLES, LAST_TIME, MOUNTS

MIDDLE = (100, 100)
RINGS = (30, 50, 70, 90)
TOKEN = 13


def panels(state: State) -> list[Panel]:
    enemies = [Tracks("Enemies", [_enemy(state, enemy) for enemy in state.enemies])] if state.enemies else []
    feats = [
        Track(
            skill.name,
            [[n < state.feats.count(skill.name) for n in range(skill.feats)]],
            "Learnt" * state.has(skill),
        )
        for skill in state.edition.skills
    ]
    skills = [Tracks("Pilot skills", feats)] if feats else []
    return [_radar(state), _time_track(state), *enemies, _damage(state), *skills]


def loadout_panels(state: State) -> list[Panel]:
    loadout = state.loadout
    penalty = f"+{loadout.time_penalty} on every action" if loadout.time_penalty else "none"
    weight = [("Weight", f"{loadout.weight} ({FREE_WEIGHT} is free)"), ("Time penalty", penalty)]
    arcs, weapons = Figure("Arcs", 200, 216), []
    for place, mount in enumerate(MOUNTS):
        weapon, centre = loadout.weapons[mount], (50 + 100 * (place % 2), 46 + 108 * (place // 2))
        rings = [ring * 0.48 for ring in RINGS]
        _wedges(
            arcs, centre, rings[weapon.reach or 0], ARCS[mount], "shade" if weapon.reach is None else "reach"
        )
        _dial(arcs, centre, rings)
        arcs.text((centre[0], centre[1] + 52), f"{_name(mount)}: {weapon.name}", size=7.5)
        reach = "" if weapon.reach is None else f"{BAND_NAMES[BANDS[weapon.reach]]} range, "
        rows = " · ".join(
            dict.fromkeys(f"P{row.power} " * bool(row.power) + f"T{row.time}" for row in weapon.rows)
        )
        weapons.append((weapon.name, f"{reach}{weapon.keyword or 'no keyword'}\n{rows}"))
    return [Facts("Mech", weight), arcs, Facts("Weapons", weapons)]


def _radar(state: State) -> Figure:
    """With the reach of the weapon that is about to fire."""
    radar = Figure(f"Radar, {'standing' if state.standing else 'squatting'}", 200, 200)
    _wedges(radar, MIDDLE, RINGS[-1], REAR, "shade")
    mount = BOXES[state.action][0] if state.action in BOXES else ""
    if mount in MOUNTS and (reach := state.loadout.weapons[mount].reach) is not None:
        _wedges(radar, MIDDLE, RINGS[reach], ARCS[mount], "reach")
    _dial(radar, MIDDLE, RINGS)
    for sector in range(1, 9):
        radar.text(polar(MIDDLE, RINGS[-1] + 7, _bearing(sector)), str(sector), "faint")
    for band, ring in zip(BANDS, RINGS, strict=True):
        radar.text((MIDDLE[0] + 5, MIDDLE[1] - ring + 6), band, "faint", 6)
    blips = (enemy for enemy in state.enemies if not enemy.away)
    for space, sharing in groupby(sorted(blips, key=lambda it: it.space), lambda it: it.space):
        codes = [enemy.code for enemy in sharing]
        x, y = polar(MIDDLE, RINGS[space.band] - 10, _bearing(space.sector))
        for place, code in enumerate(codes):
            radar.token((x + (place - (len(codes) - 1) / 2) * (TOKEN - 2), y), code, side=TOKEN)
    return radar


def _time_track(state: State) -> Figure:
    due: list[tuple[int, str, Ink]] = [(state.time, "You", "you")] if state.action else []
    due += [(enemy.time, enemy.code, "enemy") for enemy in state.enemies]
    stacks = [[it for it in due if min(it[0], LAST_TIME) == unit] for unit in range(LAST_TIME + 1)]
    height = 3 + 19 * max(1, *map(len, stacks))
    action = f": {row_of(state, state.action).name}" if state.action else ""
    track = Figure(f"Time{action}", 200, height + 13)
    for unit, stack in enumerate(stacks):
        track.box(unit * 25 + 1.5, 0.5, 22, height, "shade")
        track.text((unit * 25 + 12.5, height + 8), str(unit), "faint")
        for place, (_, letters, ink) in enumerate(stack):
            track.token((unit * 25 + 12.5, height - 10.5 - 19 * place), letters, ink, 17)
    return track


def _enemy(state: State, enemy: Enemy) -> Track:
    filled = iter(range(enemy.kind.circles))
    groups = [[next(filled) < enemy.damage for _ in range(row.circles)] for row in enemy.kind.rows]
    plan = f"{enemy.row.name}, {BANDS[enemy.row.reach]} P{enemy.row.power}, in {enemy.time}"
    if enemy.outbound:
        plan = f"{'Returns' if enemy.away else 'Flies on outwards'} in {enemy.time}"
    where = "off the radar" if enemy.away else f"at {enemy.space}"
    return Track(f"{enemy_name(state, enemy.code)} {where}", groups, plan)


def _damage(state: State) -> Tracks:
    rows = []
    for location, count in CIRCLES.items():
        filled = [number in state.damage[location] for number in range(1, count + 1)]
        armour = f"armour {state.loadout.armour[location]}"
        if location in MOUNTS:
            pairs = [filled[first : first + 2] for first in range(0, count, 2)]
            rows.append(Track(_name(location), pairs, f"{state.loadout.weapons[location].name}, {armour}"))
        else:
            rows.append(Track(_name(location), [filled], armour.capitalize()))
    return Tracks("Damage", rows)


def _dial(figure: Figure, centre: Point, rings: Iterable[float]) -> None:
    for radius in (rings := list(rings)):
        figure.circle(centre, radius)
    for bearing in range(0, 180, 45):
        figure.line([polar(centre, rings[-1], bearing), polar(centre, rings[-1], bearing + 180)])
    figure.polygon([polar(centre, rings[0] / 4, bearing) for bearing in (0, 140, 220)], "you")


def _wedges(figure: Figure, centre: Point, radius: float, sectors: tuple[int, ...], ink: Ink) -> None:
    """The sectors run clockwise, with no gap."""
    start = _bearing(sectors[0]) - 22.5
    figure.polygon(
        [centre, *(polar(centre, radius, start + 5 * n) for n in range(9 * len(sectors) + 1))], ink
    )


def _bearing(sector: int) -> float:
    return (sector - 3.5) * 45


def _name(location: str) -> str:
    return location.replace("-", " ").capitalize()
