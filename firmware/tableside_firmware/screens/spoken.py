"""A screen as it would be read aloud."""

import re

from tableside_firmware.screens.aiming import AimScreen
from tableside_firmware.screens.canvas import Screen, wordings
from tableside_firmware.screens.dice import DiceScreen
from tableside_firmware.screens.joining import JoinScreen
from tableside_firmware.screens.lists import LogScreen, MenuScreen
from tableside_firmware.screens.prompt import PromptScreen

_SIDES = {"L": "left", "R": "right"}
_RANGES = {"C": "close", "S": "short", "M": "medium", "L": "long"}
_SIGNS = {"▲": " up ", "▼": " down ", "+": " and ", "…": " "}
_WORDS = {"shldr": "shoulder", "Hz": "hertz"}


def parts_of(screen: Screen) -> tuple[str, str, str]:
    """The last result, the heading and the prompt, so that one which has not changed need not be repeated."""
    match screen:
        case PromptScreen(caption, main, note):
            prompt = wordings(main)[0]
            if prompt.startswith("Throw"):  # the note has the colours
                prompt += f". {wordings(note)[0]}"
            told = [line.text for page in screen.story for line in page.lines]
            told += [line.text for line in screen.lines if line.text not in told and (line.brief or not told)]
            return ". ".join(told), wordings(caption)[0], prompt
        case DiceScreen(caption, _, _, values, _, cursor):
            return "", wordings(caption)[0], f"die {cursor + 1}: {values[cursor] or 'blank'}"
        case MenuScreen(title, rows, cursor):
            return "", wordings(title)[0], ": ".join(filter(None, rows[cursor]))
        case LogScreen(title, _, rows):
            return "", wordings(title)[0], " ".join(rows)
        case JoinScreen(address, code):
            return "", "Join a phone", f"Scan the code, or open {address} and type {' '.join(code)}"
        case AimScreen(caption, _, note):
            return "", wordings(caption)[0], wordings(note)[0]
    return "", "", ""


def in_full(text: str) -> str:
    """Without the abbreviations that a small screen needs."""
    text = re.sub(r"\b([LR])\.(?=[a-z])", lambda side: f"{_SIDES[side[1]]} ", text)
    text = re.sub(r"\b([1-8])([CSML])\b", lambda space: f"{space[1]} {_RANGES[space[2]]}", text)
    text = re.sub(r"\b([A-Z])(\d+)\b", r"\1 \2", text)
    text = re.sub(r"(?<=\d) (?=\d)", ", ", text)  # or "1 2 3" may be run into one number
    text = re.sub(r"(?<=\d)\+", " or more", text)
    text = re.sub(r"\+(?=\d)", " plus ", text)
    text = re.sub(r"(?<!\w)-(?=\d)", "minus ", text)
    text = re.sub(r"[A-Za-z]+", lambda word: _WORDS.get(word[0], word[0]), text)
    text = re.sub(r"([?!:.])\. ", r"\1 ", text)
    return " ".join(text.translate(str.maketrans(_SIGNS)).split())
