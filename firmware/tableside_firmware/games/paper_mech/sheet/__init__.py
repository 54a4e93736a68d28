"""Our own play sheet. Every space and circle is where the layout says, and the rest is placed around them."""

from collections.abc import Mapping
from contextlib import suppress

from tableside_firmware.games.paper_mech.sheet.edges import draw_dice_area, draw_time_track, draw_title
from tableside_firmware.games.paper_mech.sheet.enemies import draw_enemies
from tableside_firmware.games.paper_mech.sheet.mech import draw_mech
from tableside_firmware.games.paper_mech.sheet.radar import draw_radar
from tableside_firmware.games.paper_mech.sheet.reference import draw_reference
from tableside_rules.game import RulesError
from tableside_rules.paper_mech.loadout import STANDARD, Loadout
from tableside_rules.paper_mech.tables import EDITION_1_6, EDITIONS, Edition
from tableside_vision.dice import Frame
from tableside_vision.sheets.drawing import Drawing
from tableside_vision.sheets.layout import Layout, layouts
from tableside_vision.sheets.markers import draw_markers
from tableside_vision.sheets.raster import raster

_PRINTABLE = {**EDITIONS, EDITION_1_6.name: EDITION_1_6}


def layout_for(setup: Mapping[str, str]) -> Layout:
    return layouts()[f"tableside-paper-mech-{_edition(setup).name}"]


def draw(setup: Mapping[str, str]) -> Drawing:
    """Raises RulesError."""
    edition, layout = _edition(setup), layout_for(setup)
    loadout = _loadout(setup, edition)
    sheet = Drawing(f"Paper 'Mech play sheet, edition {edition.name}", layout.page)
    draw_markers(sheet, layout)
    draw_title(sheet, layout)
    draw_time_track(sheet, layout)
    draw_dice_area(sheet, layout)
    draw_enemies(sheet, layout, edition)
    draw_radar(sheet, layout, edition)
    draw_reference(sheet, layout, edition)
    draw_mech(sheet, layout, edition, loadout)
    return sheet


def picture(setup: Mapping[str, str], pixels_per_mm: float) -> Frame:
    """In BGR, covering exactly the layout's page."""
    return raster(draw(setup), pixels_per_mm)


def _edition(setup: Mapping[str, str]) -> Edition:
    name = setup.get("edition", next(iter(EDITIONS)))
    if name not in _PRINTABLE:
        raise RulesError(f"edition {name!r:.40} has no sheet: choose from {', '.join(_PRINTABLE)}")
    return _PRINTABLE[name]


def _loadout(setup: Mapping[str, str], edition: Edition) -> Loadout:
    text = setup.get("loadout", STANDARD)
    if edition.custom_loadouts:
        return Loadout.parse(text, edition)
    with suppress(RulesError):
        if (loadout := Loadout.parse(text, edition)).text == STANDARD:
            return loadout
    raise RulesError(f"edition {edition.name} has only the standard load-out: leave out --loadout")
