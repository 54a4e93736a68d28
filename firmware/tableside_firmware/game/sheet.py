"""What a game adds if the box follows its sheet. A game without one inherits these as they are."""

from collections.abc import Iterable, Mapping, Sequence, Set
from random import Random
from typing import TYPE_CHECKING, Generic, TypeVar

from tableside_firmware.game.pieces import Arrangement, CubeMove, Piece
from tableside_firmware.game.player_view import Player, PlayerView
from tableside_firmware.screens.text import Line
from tableside_rules.game import RulesError

if TYPE_CHECKING:
    from tableside_vision.sheets.drawing import Drawing
    from tableside_vision.sheets.layout import Layout

S_contra = TypeVar("S_contra", contravariant=True)


class WithSheet(Generic[S_contra]):
    sheet_help: Mapping[str, str] = {}
    """The keys of the set-up that a printed sheet depends on."""
    needs_sheet: bool = True
    """If not, its cubes are mentioned only while the sheet is in view."""

    def sheet(self, setup: Mapping[str, str]) -> "Drawing":
        """A play sheet to print. Raises RulesError."""
        raise RulesError("this game has no sheet to print")

    def sheet_layout(self, setup: Mapping[str, str]) -> "Layout | None":
        """Of that sheet."""
        return None

    def setup_for_sheet(self, setup: Mapping[str, str], layout: "Layout") -> Mapping[str, str]:
        """For a new game with that sheet in view. What the player has chosen themselves stands."""
        return setup

    def wrong_sheet(self, state: S_contra, layout: "Layout") -> str:
        """A few words if the game in play does not suit that sheet."""
        return ""

    def cubes(self, state: S_contra, level: str) -> Arrangement:
        """Where the cubes belong, of those that the `cubes` setting keeps on the sheet."""
        return {}

    def zones(self, state: S_contra, level: str) -> Sequence[tuple[str, ...]]:
        """Of every piece that can be kept at that level, in play now or not."""
        return ()

    def edits_for(self, piece: Piece, space: str) -> Sequence[tuple[str, str]]:
        """The keys and values for `edited` that make it belong there."""
        return ()

    def cube_move_lines(self, state: S_contra, cube_moves: Sequence[CubeMove]) -> Iterable[Line]:
        return ()

    def place_name(self, state: S_contra, space: str) -> str:
        return space

    def objection(self, state: S_contra, piece: Piece, space: str) -> str | None:
        """Why the rules forbid putting it there, if there is a reason to give."""
        return None

    def circles(self, state: S_contra) -> Mapping[str, bool]:
        """Whether each circle that matters now should be filled."""
        return {}

    def pencil_lines(self, state: S_contra, wrong: Set[str]) -> Iterable[Line]:
        """What to do to those circles."""
        return ()

    def between_rounds(self, state: S_contra) -> bool:
        """Whether this is a lull in which to mention pencil marks."""
        return False

    def player(self, seat: PlayerView, setup: Mapping[str, str], rng: Random) -> Player | None:
        """A simulated one who moves cubes, and knows only the rules, the table and the OLED."""
        return None
