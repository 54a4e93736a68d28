"""The words for things on the sheet."""

from collections import Counter
from collections.abc import Sequence

from tableside_rules.mecha_squad.combinations import Die
from tableside_rules.mecha_squad.tables import COLOURS, Hit

ZONES = {"lab": "Lab", "power-plant": "Plant", "reactor": "Reactor"}
LOSSES = {"pilots": "Squad down", "city": "City full", "reactor": "Meltdown"}
SLOTS = {"ability": "abilities", "extra": "extra dice", "reroll": "re-roll", "unused": "unused"}
ABILITIES = {
    "flip": "flip",
    "red-step": "red step",
    "white-step": "white step",
    "reroll": "re-roll",
    "set": "set",
}
BONUSES = {
    "lower-row": "row -1",
    "spare-city": "city safe",
    "spare-mecha": "mecha safe",
    "stun": "stun",
    "unlock": "new ability",
}
COMBINATIONS = {
    "miss": "No combination",
    "pair": "Pair",
    "three": "Three alike",
    "four": "Four alike",
    "straight": "Straight",
    "five": "Five alike",
    "long-straight": "Long straight",
    "six": "Six alike",
}


def dice_words(dice: Sequence[Die]) -> str:
    """Such as "red 1 3, white 6"."""
    values = {colour: [str(die.value) for die in dice if die.colour == colour] for colour in COLOURS}
    return ", ".join(" ".join([colour, *shown]) for colour, shown in values.items() if shown)


def die_spots(hand: Sequence[Die]) -> list[str]:
    """On the page. Dice that are alike are numbered."""
    return [f"die.{die.name}.{die.changed:d}.{hand[:place].count(die)}" for place, die in enumerate(hand)]


def hit_words(hit: Hit) -> str:
    return " and ".join(f"{part} -{points}" for part, points in hit.items())


def reroll_words(colours: Sequence[str]) -> str:
    return f"re-roll {colours[0] if len(colours) == 1 else 'any'}" if colours else "no re-roll"


def ability_words(uses: Sequence[str]) -> list[str]:
    return [ABILITIES[ability] + f" x{count}" * (count > 1) for ability, count in Counter(uses).items()]


def line_name(line: str) -> str:
    """Columns go by their letters, as the boxes do."""
    kind, number = line.split("-")
    return f"{kind} {number if kind == 'row' else chr(ord('A') + int(number) - 1)}"
