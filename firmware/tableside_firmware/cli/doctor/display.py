"""The OLED check. A panel takes the wrong controller's bytes without complaint, so somebody has to look."""

import time
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any

from PIL.Image import Image

from tableside_firmware.cli.doctor.findings import (
    Finding,
    Findings,
    Owner,
    fault,
    fault_from,
    ok,
    skipped,
    warning,
)
from tableside_firmware.screens.canvas import LIT, Canvas
from tableside_firmware.screens.font import LARGE, MEDIUM
from tableside_hardware.display import HEIGHT, WIDTH, Panel, open_oled
from tableside_hardware.errors import HardwareError
from tableside_hardware.health import Machine

ADDRESSES = (0x3C, 0x3D)
FAST_I2C = 400_000
BUSES = {
    "i2c": ("i2c-1", f"dtparam=i2c_arm=on,i2c_baudrate={FAST_I2C}"),
    "spi": ("spidev0.0", "dtparam=spi=on"),
}
WIRES = "check the OLED's wires against hardware/wiring.svg; for a HAT, give the installer its --board"
WHOLE = "Does the OLED show Tableside, in a frame with all four sides and no noise?"


def check_display(machine: Machine, panel: Panel, pins: Any | None, owner: Owner | None) -> Findings:
    device, line = BUSES[panel.bus]
    if not machine.has(device):
        mend = f"restart if you have just installed; or else turn {panel.bus.upper()} on in sudo raspi-config"
        yield fault(f"{panel.bus.upper()} is off: there is no /dev/{device}", mend)
        return
    if panel.bus == "i2c" and (hertz := machine.i2c_hertz() or FAST_I2C) < FAST_I2C:
        mend = f"put {line} at the end of /boot/firmware/config.txt, and restart"
        yield warning(f"I2C runs at {hertz // 1000} kHz, so the screen will lag", mend)
    try:
        oled = open_oled(panel, pins)
    except HardwareError as error:
        yield _missing(panel, pins, error)
        return
    with closing(oled):
        picture, began = card().image, time.monotonic()
        oled.show(picture)
        if not oled.device:
            yield fault("the OLED answered, and then dropped off the bus", "use shorter wires, firmly seated")
            return
        yield ok(f"{oled.name}: a screenful is sent in {1000 * (time.monotonic() - began):.0f} ms")
        if not owner:
            yield skipped("nobody was asked whether the picture is right")
            return
        if owner.ask(WHOLE):
            upright, mend = owner.ask("Is it the right way up?"), f"{not panel.upside_down}".lower()
            yield (
                ok("it looks right")
                if upright
                else fault("it is upside down", f"set oled_upside_down = {mend}")
            )
            return
    yield _other_controller(panel, pins, picture, owner)


def card() -> Canvas:
    canvas = Canvas()
    canvas.draw.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=LIT)
    for y, words, font in ((16, "Tableside", LARGE), (36, "▲ this way up", MEDIUM)):
        canvas.text((WIDTH - font.measure(words)) // 2, y, words, font)
    return canvas


def _missing(panel: Panel, pins: Any | None, error: HardwareError) -> Finding:
    if error.__cause__ is None:  # not the bus's complaint, but one of ours
        return fault_from(error, "mend the buttons' fault first")
    for address in ADDRESSES if panel.bus == "i2c" else ():
        if address != panel.address:
            with suppress(HardwareError), closing(open_oled(replace(panel, address=address), pins)):
                seen = f"the OLED is at 0x{address:X}, not 0x{panel.address:X}"
                return fault(seen, f"set oled_address = 0x{address:X}")
    return fault(str(error), WIRES)


def _other_controller(panel: Panel, pins: Any | None, picture: Image, owner: Owner) -> Finding:
    """The SSD1309 takes the same bytes as the SSD1306, so there is only one other to try."""
    other = "ssd1306" if panel.controller == "sh1106" else "sh1106"
    with suppress(HardwareError), closing(open_oled(replace(panel, controller=other), pins)) as oled:
        oled.show(picture)
        if owner.ask("And now?"):
            return fault(f"the controller is not {panel.controller}", f'set oled_controller = "{other}"')
    return fault("the OLED shows no proper picture with either controller", WIRES)
