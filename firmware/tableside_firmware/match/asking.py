"""What the box is asking the player, for whatever shows it beside the OLED."""

from dataclasses import dataclass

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
