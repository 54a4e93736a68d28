"""What the box is asking the player, for whatever shows it beside the OLED."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from tableside_firmware.game import Arrangement, CubeMove, Option
from tableside_firmware.match.batches import Batch


@dataclass
class Slot:
    """One die that is being typed or checked."""

    purpose: str
    value: int | None = None
    colour: str | None = None
    doubted: bool = False


@dataclass(frozen=True)
class Asking:
    key: object = None
    """It differs whenever the same answer could mean something else."""
    selected: tuple[int, int] | None = None
    """The row and column of the option on show, at a prompt of the game's."""
    batch: Batch | None = None
    """The dice to throw."""
    refused: bool = False
    """The last throw did not fit them."""
    all_dice: bool = False
    """The player is to throw all that they own."""
    entry: tuple[Slot, ...] = ()
    typing: bool = False
    """The entry began blank, and is not a reading to check."""
    question: str = ""
    """To be answered yes or no."""
    joining: bool = False
    """A code for a phone is on show."""


@dataclass(frozen=True)
class Tap:
    """An answer that a browser can give at once, where the buttons would need several presses."""

    label: str
    run: Callable[[], object]
    note: str = ""
    group: str = ""
    selected: bool = False
    option: Option | None = None
    spot: str = ""
    seat: str = ""
    """These two are for a tap that is no option."""


@dataclass(frozen=True)
class Cues:
    """What to do now, for a browser."""

    hint: str
    taps: Sequence[Tap] = ()
    in_play: bool = False
    """The game's own prompt is on show, so the sheet is to be kept up."""
    cube_moves: Sequence[CubeMove] = ()
    cubes: Arrangement = field(default_factory=dict)
    """Where they all belong, with any choice that they have begun."""
    choosing: CubeMove | None = None
    """The cube that would make the choice, and where it stands."""
    spaces: Sequence[str] = ()
    """Where it may go."""
    takes_photograph: bool = False
    seat: str = ""
    """Whose turn it is, in a game that has seats."""
