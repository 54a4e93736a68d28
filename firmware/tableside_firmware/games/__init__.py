"""The games on the box. This is the only place that names them."""

from typing import Any

from tableside_firmware.games.mecha_squad import MechaSquadGame
from tableside_firmware.games.mobile_frame_zero import MobileFrameZeroGame
from tableside_firmware.games.necromunda import NecromundaGame
from tableside_firmware.games.paper_mech import PaperMechGame
from tableside_firmware.games.space_infantry import SpaceInfantryGame
from tableside_firmware.pages.game import Game

DEFAULT_GAME: Game[Any] = PaperMechGame()
_ALL: list[Game[Any]] = [
    DEFAULT_GAME,
    MechaSquadGame(),
    SpaceInfantryGame(),
    MobileFrameZeroGame(),
    NecromundaGame(),
]
GAMES = {game.name: game for game in _ALL}
