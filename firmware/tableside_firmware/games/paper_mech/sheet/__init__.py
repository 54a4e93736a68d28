"""Our own play sheet. Every space and circle is where the layout says, and the rest is placed around them."""

from collections.abc import Mapping

from tableside_firmware.games.paper_mech.sheet.enemies import draw_enemies
from tableside_firmware.games.paper_mech.sheet.heading import draw_heading
from tableside_firmware.games.paper_mech.sheet.mech import draw_mech
from tableside_firmware.games.paper_mech.sheet.radar import draw_radar
from tableside_firmware.games.paper_mech.sheet.reference import draw_reference
from tableside_firmware.games.paper_mech.sheet.time_track import draw_time_track
from tableside_firmware.games.paper_mech.sheet.tokens import token_page, tokens_of
from tableside_rules.paper_mech.editions import edition_for
from tableside_rules.paper_mech.loadout import STANDARD, Loadout
from tableside_vision.dice import Frame
from tableside_vision.sheets.drawing import Drawing
from tableside_vision.sheets.layout import Layout, layouts
from tableside_vision.sheets.markers import draw_markers
from tableside_vision.sheets.raster import raster


def layout_for(setup: Mapping[str, str]) -> Layout:
    """Of the sheet that is printed today. Those without the letter are earlier ones, which are still read."""
    return layouts()[f"tableside-paper-mech-{edition_for(setup).name}-b"]


def draw(setup: Mapping[str, str]) -> Drawing:
    """Raises RulesError."""
    edition, layout = edition_for(setup), layout_for(setup)
    loadout = Loadout.parse(setup.get("loadout", STANDARD), edition)
    sheet = Drawing(f"Paper 'Mech play sheet, edition {edition.name}", layout.page)
    draw_markers(sheet, layout)
    draw_heading(sheet, layout)
    draw_time_track(sheet, layout)
    draw_enemies(sheet, layout, edition)
    draw_radar(sheet, layout, edition)
    draw_reference(sheet, layout, edition)
    draw_mech(sheet, layout, edition, loadout)
    if tokens_of(edition):
        sheet.more_pages.append(token_page(edition, layout.page))
    return sheet


def picture(setup: Mapping[str, str], pixels_per_mm: float) -> Frame:
    """In BGR, covering exactly the layout's page."""
    return raster(draw(setup), pixels_per_mm)
