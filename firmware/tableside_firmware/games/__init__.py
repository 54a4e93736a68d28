"""The games on the box. This is the only place that names them; the first is the default."""

from typing import Any

from tableside_firmware.games.paper_mech import PaperMechGame
from tableside_firmware.pages.game import Game

GAMES: dict[str, Game[Any]] = {game.name: game for game in (PaperMechGame(),)}
