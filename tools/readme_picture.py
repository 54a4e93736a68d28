"""Draws the pictures in the docs: `python -m tools.readme_picture`."""

from pathlib import Path

from PIL import Image

from tableside_firmware.core.inputs import Input, Sighting
from tableside_firmware.core.recording import Opening
from tableside_firmware.core.settings import Settings
from tableside_firmware.games import GAMES
from tableside_firmware.pages.box import Box
from tableside_firmware.pages.game import DICE
from tableside_firmware.screens.prompt import PromptScreen
from tableside_firmware.sim.gallery import PAPER, contact_sheet, enlarged
from tableside_firmware.sim.hands import FilmedHand
from tableside_firmware.sim.player import SimulatedPlayer
from tableside_firmware.sim.tour import screens
from tableside_vision.annotate import annotate
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable

DOCS = Path(__file__).parent.parent / "docs"
GAME = GAMES["paper-mech"]
SEED, MARGIN = 2, 24
SHOWN = (
    "action, then OK",
    "wait, then attack location circle",
    "throw spill",
    "doubt",
    "radar and time",
    "damage",
)
FIRST_START = ("aim", "dice area", "focus", "light")


def a_hit_and_its_throw() -> tuple[Image.Image, Image.Image]:
    """Plays until an enemy's throw fills circles and moves a cube."""
    box = Box(GAME, Opening(GAME.name, {}, SEED, True, Settings.parse({"dice": DICE})))
    frames = []

    def feed(happened: Input) -> None:
        box.handle(happened)
        if isinstance(happened, Sighting) and happened.look.throw:
            frames.append(annotate(happened.frame, happened.look.throw))

    def shows_a_hit() -> bool:
        screen = box.screen()
        if not isinstance(screen, PromptScreen) or len(screen.dice) < 4 or len(screen.lines) != 2:
            return False
        return "fill" in screen.lines[0].text and str(screen.main).startswith("Throw")

    player = SimulatedPlayer(box, feed, FilmedHand(SimulatedTable(FIRST_TEST_SEED + SEED), feed), SEED)
    while not (shows_a_hit() or player.finished):
        player.act()
    return Image.fromarray(frames[-1][..., ::-1]), enlarged(box.picture(), 5)


def main() -> None:
    frame, oled = a_hit_and_its_throw()
    frame = frame.resize((frame.width * oled.height // frame.height, oled.height), Image.Resampling.LANCZOS)
    picture = Image.new("RGB", (frame.width + oled.width + 3 * MARGIN, oled.height + 2 * MARGIN), PAPER)
    picture.paste(frame, (MARGIN, MARGIN))
    picture.paste(oled, (frame.width + 2 * MARGIN, MARGIN))
    picture.save(DOCS / "tableside.jpg", quality=90, subsampling=0)

    gallery = screens(GAME)
    for file, names, columns in (("screens.png", SHOWN, 3), ("first-start.png", FIRST_START, 2)):
        chosen = {" " * place: enlarged(gallery[name].drawn().image, 2) for place, name in enumerate(names)}
        contact_sheet(chosen, columns=columns).save(DOCS / file, optimize=True)


if __name__ == "__main__":
    main()
