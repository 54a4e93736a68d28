"""The games on the box. This is the only place that names those that ship."""

from typing import Any

from tableside_firmware.game import Game
from tableside_firmware.games.dice_tray import DiceTrayGame
from tableside_firmware.games.installed import installed_games
from tableside_firmware.games.mecha_squad import MechaSquadGame
from tableside_firmware.games.mobile_frame_zero import MobileFrameZeroGame
from tableside_firmware.games.necromunda import NecromundaGame
from tableside_firmware.games.necromunda.quick import QuickNecromundaGame
from tableside_firmware.games.paper_mech import PaperMechGame
from tableside_firmware.games.space_infantry import SpaceInfantryGame

DEFAULT_GAME: Game[Any] = PaperMechGame()
_OTHERS: list[Game[Any]] = [MechaSquadGame(), SpaceInfantryGame(), MobileFrameZeroGame(), NecromundaGame()]
SHIPPED = {game.name: game for game in (DEFAULT_GAME, *_OTHERS)}
_TOOLS: dict[str, Game[Any]] = {it.name: it for it in (QuickNecromundaGame(), DiceTrayGame())}
_INSTALLED, BROKEN = installed_games(taken=SHIPPED | _TOOLS)
GAMES = SHIPPED | _TOOLS | _INSTALLED
