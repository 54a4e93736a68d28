"""Draws the OLED's pictures in the docs: `python -m tools.doc_pictures`."""

from pathlib import Path

from tableside_firmware.cli.demo import DEMO_SEED
from tableside_firmware.games import DEFAULT_GAME
from tableside_firmware.sim.animation import STILLS, Animation
from tableside_firmware.sim.demo import Demo
from tableside_firmware.sim.gallery import contact_sheet, enlarged
from tableside_firmware.sim.tour import screens

DOCS = Path(__file__).parent.parent / "docs"
PLAY = (
    "action, then OK",
    "wait, then attack location circle",
    "throw spill",
    "doubt",
    "radar and time",
    "damage",
)
FIRST_START = ("aim", "dice area", "focus", "light")


def draw_opening() -> None:
    """What `tableside demo --animation` saves, without the rest of the game."""
    demo = Demo(DEFAULT_GAME, DEMO_SEED)
    film = Animation(demo.box)
    demo.watch, demo.player.narrate = film.watch, lambda doing: setattr(film, "doing", doing)
    demo.player.sit_down()
    while len(film.stills) < STILLS:
        demo.player.player.act()
    film.save(DOCS / "tableside.webp")


def draw_screens() -> None:
    gallery = screens(DEFAULT_GAME)
    for file, names, columns in (("screens.png", PLAY, 3), ("first-start.png", FIRST_START, 2)):
        chosen = {" " * place: enlarged(gallery[name].drawn().image, 2) for place, name in enumerate(names)}
        contact_sheet(chosen, columns=columns).save(DOCS / file, optimize=True)


if __name__ == "__main__":
    draw_opening()
    draw_screens()
