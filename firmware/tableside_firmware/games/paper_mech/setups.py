"""A new game's edition, options and load-out, as fields that a menu can change."""

from tableside_firmware.game import Field, Setup, Text
from tableside_firmware.games.paper_mech.names import BAND_NAMES, SHORT_LOCATIONS
from tableside_rules.game import RulesError
from tableside_rules.paper_mech import PaperMech
from tableside_rules.paper_mech.editions import OPTIONS, SHEET, edition_for, options_of
from tableside_rules.paper_mech.loadout import ARMOURS, STANDARD, Loadout, weapons_for
from tableside_rules.paper_mech.radar import BANDS
from tableside_rules.paper_mech.tables import EDITIONS, MOUNTS, Draw, Edition

HELP = {
    "edition": "Edition of the rules: 1.5 or 1.6. Default: that of the sheet in view, or else 1.5.",
    "loadout": f"Shoulders, arms (left first), torso and legs armour. Default: {STANDARD}",
    "draws": "Who draws the enemy tokens in 1.6: box (the default) or player.",
    "bike": "After wave 2 of 1.6, the Bike's token leaves (the default) or stays.",
    "skills": "The optional pilot skills of 1.6: on (the default) or off.",
    "level": "standard (the default), or our own easier or harder, where enemies throw a die fewer or more.",
}
PARTS = (*MOUNTS, "torso", "legs")
"""In the order of a load-out's text."""
_NOTES = {
    "1.5": "The 2016 rules, sheet v1.7",
    "1.6": "The 2026 draft: rarely won",
    "on": "Earned in play; they help",
    "off": "No pilot skills",
    "standard": "As the designer made it",
    "easier": "Ours: enemies throw 1 less",
    "harder": "Ours: enemies throw 1 more",
    "box": "No tokens needed",
    "player": "Draw, then tell the box",
    "leaves": "Its token leaves the bag",
    "stays": "Needs a fifth cube colour",
}


def setup_fields(setup: Setup) -> list[Field]:
    state = PaperMech().start(setup)
    edition, options, fields = state.edition, options_of(state.edition), []
    names = {name: name for name in EDITIONS if _switched(setup, "edition", name) is not None}
    if len(names) > 1:
        fields.append(Field("edition", "Edition", edition.name, names))
    levels = {"easier": "Easier (ours)", "standard": "Standard", "harder": "Harder (ours)"}
    fields.append(Field("level", "Level", edition.level, levels, usual="standard"))
    if EDITIONS[edition.name].skills:
        fields.append(Field("skills", "Skills", options["skills"], {"on": "on", "off": "off"}, usual="on"))
    if _has_tokens(edition):
        fields.append(Field("draws", "Tokens", options["draws"], {"box": "Box draws", "player": "You draw"}))
    if _has_tokens(EDITIONS[edition.name]):
        fields.append(Field("bike", "Bike", options["bike"], {"leaves": "Waves 1-2", "stays": "Any wave"}))
    return fields + (_loadout_fields(state.loadout, edition) if edition.custom_loadouts else [])


def setup_with(setup: Setup, key: str, value: str) -> Setup:
    if key == "edition":
        return setup if (switched := _switched(setup, key, value)) is None else switched
    if key in OPTIONS:
        return {**setup, key: value}
    parts = dict(zip(PARTS, PaperMech().start(setup).loadout.text.split(","), strict=True))
    return {**setup, "loadout": ",".join((parts | {key: value}).values())}


def setup_for_edition(setup: Setup, name: str) -> Setup:
    """With a sheet of that edition on the table."""
    if name == _unnamed_edition(setup):
        return setup
    return setup if (switched := _switched(setup, SHEET, name)) is None else switched


def setup_note(setup: Setup, key: str | None) -> Text:
    state = PaperMech().start(setup)
    edition, loadout = state.edition, state.loadout
    weight = f"{loadout.weight}W" + f" T+{loadout.time_penalty}" * bool(loadout.time_penalty)
    if key == "edition" or key in OPTIONS:
        return _NOTES[options_of(edition).get(key, edition.name)]
    if key in MOUNTS:
        weapon = loadout.weapons[key]
        band = "" if weapon.reach is None else BANDS[weapon.reach]
        about, brief = (f"{weapon.keyword} {it}".strip() for it in (BAND_NAMES.get(band, ""), band))
        return f"{about}; weight {weight.replace('W', '')}", f"{about}; {weight}", f"{brief}; {weight}"
    if key is None and edition.content:
        return f"Your own tables; {weight}"
    if not edition.custom_loadouts:
        return _NOTES[edition.name]
    penalty = f"time +{loadout.time_penalty}" if loadout.time_penalty else "no penalty"
    return f"Weight {loadout.weight}, {penalty}"


def _has_tokens(edition: Edition) -> bool:
    return any(isinstance(wave, Draw) and wave.tokens for wave in edition.waves)


def _unnamed_edition(setup: Setup) -> str:
    return setup.get(SHEET, next(iter(EDITIONS)))


def _switched(setup: Setup, key: str, name: str) -> Setup | None:
    """None if the player's own content cannot be played so. Each edition keeps its own load-out."""
    switched = {**setup, key: name}
    if key == "edition" and name == _unnamed_edition(setup):
        del switched[key]  # so that it follows the sheet again
    try:
        old, new = edition_for(setup).name, edition_for(switched).name
        if "loadout" in switched:
            switched[f"loadout-{old}"] = switched.pop("loadout")
        if f"loadout-{new}" in switched:
            switched["loadout"] = switched.pop(f"loadout-{new}")
    except RulesError:
        return None
    try:
        Loadout.parse(switched.get("loadout", STANDARD), edition_for(switched))
    except RulesError:  # it had a weapon from a file that has changed since
        del switched["loadout"]
    return switched


def _loadout_fields(loadout: Loadout, edition: Edition) -> list[Field]:
    fields = []
    for part, value in zip(PARTS, loadout.text.split(","), strict=True):
        if part in MOUNTS:
            names = {key: edition.weapons[key].name for key in weapons_for(part, edition)}
            fields.append(Field(part, SHORT_LOCATIONS[part], value, names))
        else:
            fields.append(
                Field(part, f"{SHORT_LOCATIONS[part]} armour", value, {str(n): str(n) for n in ARMOURS})
            )
    return fields
