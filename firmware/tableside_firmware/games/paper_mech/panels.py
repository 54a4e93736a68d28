"""The radar, the time track, the enemies and a load-out's arcs, at full size for the browser."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from tableside_firmware.games.paper_mech.mech_figure import mech_figure
from tableside_firmware.games.paper_mech.names import BAND_NAMES, LOCATIONS, enemy_name, space_words
from tableside_firmware.screens.panels import Facts, Figure, Ink, Panel, Point, Track, Tracks, polar
from tableside_rules.game import Event
from tableside_rules.paper_mech.loadout import FREE_WEIGHT
from tableside_rules.paper_mech.mech import BOXES, row_of
from tableside_rules.paper_mech.radar import BANDS, REAR, SPACES, Space
from tableside_rules.paper_mech.state import Enemy, State
from tableside_rules.paper_mech.tables import ARCS, LAST_TIME, MOUNTS

MIDDLE = (100, 100)
RINGS = (30, 50, 70, 90)
TOKEN = 13


def panels(state: State, events: Sequence[Event] = ()) -> list[Panel]:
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
    return [_radar(state, events), _time_track(state), mech_figure(state, events), *enemies, *skills]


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
        arcs.text((centre[0], centre[1] + 52), f"{LOCATIONS[mount]}: {weapon.name}", size=7.5)
        reach = "" if weapon.reach is None else f"{BAND_NAMES[BANDS[weapon.reach]]} range, "
        rows = " · ".join(
            dict.fromkeys(f"P{row.power} " * bool(row.power) + f"T{row.time}" for row in weapon.rows)
        )
        weapons.append((weapon.name, f"{reach}{weapon.keyword or 'no keyword'}\n{rows}"))
    return [Facts("Mech", weight), arcs, Facts("Weapons", weapons)]


def _radar(state: State, events: Sequence[Event]) -> Figure:
    """With the reach of the weapon that is about to fire, and the last shots."""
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
    for event in events:
        _draw_shot(radar, event)
    blips = (enemy for enemy in state.enemies if not enemy.away)
    for space, sharing in groupby(sorted(blips, key=lambda it: it.space), lambda it: it.space):
        codes = [enemy.code for enemy in sharing]
        x, y = _middle_of(space)
        for place, code in enumerate(codes):
            radar.token(centre := (x + (place - (len(codes) - 1) / 2) * (TOKEN - 2), y), code, side=TOKEN)
            radar.spot(code, centre, TOKEN if len(codes) == 1 else TOKEN / 2)
    return radar


def _draw_shot(radar: Figure, event: Event) -> None:
    """Or the way that an enemy went."""
    if not (space := SPACES.get(event.get("space", ""))):
        return
    there, near = _middle_of(space), polar(MIDDLE, 7, _bearing(space.sector))
    if event["event"] == "hit":
        radar.arrow(there, near, "enemy")
    elif event["event"] == "shot":
        radar.arrow(near, polar(MIDDLE, RINGS[space.band] - 17, _bearing(space.sector)), "you")
        if event["points"]:
            radar.circle(there, TOKEN - 2, "hit")
    elif event["event"] == "enemy-move" and (was := SPACES.get(event.get("was", ""))) and was != space:
        radar.line([_middle_of(was), there], "plain")
        radar.circle(_middle_of(was), 2.5, "plain")


def _middle_of(space: Space) -> Point:
    return polar(MIDDLE, RINGS[space.band] - 10, _bearing(space.sector))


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
    dice = f"{enemy.row.power} {'die' if enemy.row.power == 1 else 'dice'}"
    plan = f"{enemy.row.name} in {enemy.time}: {dice}, {BAND_NAMES[BANDS[enemy.row.reach]]} range"
    if enemy.outbound:
        plan = f"{'Returns' if enemy.away else 'Flies on outwards'} in {enemy.time}"
    where = "off the radar" if enemy.away else f"at {space_words(enemy.space)}"
    return Track(f"{enemy_name(state, enemy.code)} {where}", groups, plan, enemy.code)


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
