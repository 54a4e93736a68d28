"""Checks of the buttons, the buzzer and the voice."""

import time
from contextlib import closing
from typing import Any

from tableside_firmware.cli.doctor.findings import Findings, Owner, fault, fault_from, ok, skipped, warning
from tableside_firmware.storage.settings import Settings
from tableside_hardware.buttons import Buttons
from tableside_hardware.errors import HardwareError
from tableside_hardware.sound import Buzzer, Voice

NAMES = {"up": "Up", "down": "Down", "ok": "OK", "back": "Back"}
# In seconds.
PATIENCE, ECHO, POLL, SETTLE = 15, 0.4, 0.01, 0.05
SCALE = [(hertz, 0.3) for hertz in (880, 1109, 1319, 1760)]


def check_buttons(settings: Settings, pins: Any, owner: Owner | None) -> Findings:
    wiring = settings.wiring
    try:
        buttons = Buttons(wiring, pins, owner.clock if owner else time.monotonic)
    except HardwareError as error:
        yield fault(str(error), "stop whatever else uses that pin, or pick another in the settings")
        return
    with closing(buttons):
        yield ok(f"{buttons.name}; the header was found by its label")
        (owner.sleep if owner else time.sleep)(SETTLE)  # for the pull-ups to lift the wires
        stuck = [name for name, pin in wiring.items() if not pins.pin(pin).state]
        for name in stuck:
            mend = "free it; on a button with four legs, use two that are diagonally opposite"
            yield fault(f"{NAMES[name]} is down all the time", mend)
        if not owner:
            yield skipped("nobody was asked to press them")
            return
        for name, pin in wiring.items():
            if name in stuck:
                continue
            buttons.poll()
            owner.tell(f"Press {NAMES[name]} once.")
            presses = _presses(buttons, owner)
            if not presses:
                yield fault(f"{NAMES[name]} did nothing", f"wire it between GPIO {pin} and ground")
            elif presses[0] != name:
                seen = f"{NAMES[name]} acts as {NAMES[presses[0]]}"
                yield fault(seen, f"move its wire, or set {settings.pin_keys[name]} = {wiring[presses[0]]}")
            elif len(presses) > 1:
                yield warning(
                    f"{NAMES[name]} counted {len(presses)} presses", "seat its wires, or replace it"
                )
            else:
                yield ok(f"{NAMES[name]} works")


def _presses(buttons: Buttons, owner: Owner) -> list[str]:
    """The first press, and any that follow hard on it."""
    presses: list[str] = []
    deadline = owner.clock() + PATIENCE
    while owner.clock() < deadline:
        owner.sleep(POLL)
        if (new := buttons.poll()) and not presses:
            deadline = owner.clock() + ECHO
        presses += (press.removeprefix("hold-") for press in new)
    return presses


def check_sound(settings: Settings, pins: Any | None, owner: Owner | None) -> Findings:
    if not (settings.buzzer or settings.speech):
        yield skipped("buzzer and speech are off in the settings")
    if settings.buzzer and pins is None:
        yield skipped("the buzzer needs the Pi's pins")
    elif settings.buzzer:
        yield from _buzzer(settings.buzzer_pin, pins, owner)
    if settings.speech:
        yield from _voice(owner)


def _buzzer(pin: int, pins: Any, owner: Owner | None) -> Findings:
    try:
        buzzer = Buzzer(pin, pins)
    except HardwareError as error:
        yield fault_from(error)
        return
    with closing(buzzer):
        if not owner:
            yield skipped("nobody was asked to listen to the buzzer")
            return
        buzzer.play(SCALE)
        if owner.ask("Did the buzzer play four rising notes?"):
            yield ok("the buzzer plays")
        else:
            mend = (
                f"wire it between GPIO {pin} and ground; one note only means an active one, so fit a passive"
            )
            yield fault("the buzzer played no tune", mend)


def _voice(owner: Owner | None) -> Findings:
    try:
        voice = Voice()
        voice.try_out()
    except HardwareError as error:
        yield fault_from(error)
        return
    with closing(voice):
        if not owner:
            yield ok("the sound card takes speech; nobody was asked to listen")
            return
        voice.say("This is Tableside. Throw four dice.")
        if owner.ask("Did you hear a voice?"):
            yield ok("the voice speaks")
        else:
            yield fault(
                "no voice was heard", "make your speaker the default sound card, as in docs/hardware.md"
            )
