"""Draws hardware/wiring.svg from the settings' defaults: `python -m tools.wiring`."""

from pathlib import Path

from gpiozero.pins.mock import MockFactory

from tableside_firmware.storage.settings import BUS_PINS, Settings

DIAGRAM = Path(__file__).parent.parent / "hardware" / "wiring.svg"
PI_4 = "c03111"  # every 40-pin header is the same
HEADER = {pin.number: pin.name for pin in MockFactory(PI_4).board_info.headers["J8"].pins.values()}
GROUNDS = [number for number, name in HEADER.items() if name == "GND"]

WIDTH, HEIGHT, MIDDLE, TOP, PITCH = 900, 980, 470, 126, 40
INK, FAINT, RED, BLUE, AMBER, GREEN, PURPLE = (
    "#222",
    "#888",
    "#c62828",
    "#1565c0",
    "#b26a00",
    "#2e7d32",
    "#7b1fa2",
)
# Distances from the middle of the header.
PIN, PART, RAIL = 17, 230, 350


def header_pin(gpio: int) -> int:
    return next(number for number, name in HEADER.items() if name == f"GPIO{gpio}")


def place(pin: int, distance: int) -> tuple[int, int]:
    """Level with a pin, and on its side of the header."""
    return MIDDLE + (-distance if pin % 2 else distance), TOP + (pin - 1) // 2 * PITCH


def text(x: int, y: int, words: str, anchor: str = "middle", ink: str = INK, size: int = 14) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{ink}" font-size="{size}">{words}</text>'


def line(ink: str, *points: tuple[int, int]) -> str:
    path = " ".join(f"{x},{y}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{ink}" stroke-width="2.5"/>'


def dot(x: int, y: int, radius: int, fill: str, edge: str = INK) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{edge}" stroke-width="1.5"/>'


def box(x: int, y: int, width: int, height: int, fill: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="4" fill="{fill}" stroke="{INK}"/>'


class Diagram:
    def __init__(self) -> None:
        self.shapes: list[str] = []
        self.inks: dict[int, str] = {}

    def wire(self, pin: int, ink: str, length: int) -> tuple[int, int]:
        """From a pin of the header, outwards. Returns where it ends."""
        self.inks[pin] = ink
        x, y = place(pin, 48)
        label = text(x, y - 6, f"pin {pin}, {HEADER[pin]}", "end" if pin % 2 else "start", ink, 13)
        self.shapes += [line(ink, place(pin, PIN), place(pin, length)), label]
        return place(pin, length)

    def oled(self) -> None:
        data, clock = map(header_pin, BUS_PINS["i2c"])
        ground = next(pin for pin in GROUNDS if pin % 2)
        wires = {"VCC": (1, RED), "SDA": (data, BLUE), "SCL": (clock, AMBER), "GND": (ground, INK)}
        right, top = place(1, PART)
        self.shapes += [
            box(right - 200, top - 18, 200, 4 * PITCH + 32, "#e3ecf7"),
            box(right - 188, top + 46, 128, 64, INK),
        ]
        self.shapes.append(text(right - 124, top + 83, "128x64 OLED", ink="#fff"))
        for name, (pin, ink) in wires.items():
            x, y = self.wire(pin, ink, PART)
            self.shapes.append(text(x - 8, y + 5, name, "end"))

    def button(self, name: str, pin: int) -> None:
        (x, y), (other, _) = self.wire(pin, GREEN, PART), place(pin, PART + 30)
        middle, (label, _) = (x + other) // 2, place(pin, PART + 75)
        self.shapes += [line(INK, (x, y - 8), (other, y - 8)), line(INK, (middle, y - 8), (middle, y - 15))]
        self.to_ground(pin, PART + 30)
        self.shapes += [dot(x, y, 3, "#fff"), dot(other, y, 3, "#fff"), text(label, y - 6, name, size=16)]

    def buzzer(self, pin: int) -> None:
        self.wire(pin, PURPLE, PART + 40)
        self.to_ground(pin, PART + 40)
        (resistor, y), (x, _) = place(pin, PART - 30), place(pin, PART + 55)
        self.shapes += [box(resistor - 22, y - 8, 44, 16, "#fff"), text(resistor, y + 26, "330 Ω")]
        self.shapes += [dot(x, y, 20, "#ddd"), dot(x, y, 3, INK), text(place(pin, PART + 26)[0], y - 8, "+")]
        self.shapes += [text(x, y - 48, "Passive piezo buzzer"), text(x, y - 30, "(optional)")]

    def to_ground(self, pin: int, start: int) -> None:
        """Each side has one rail, which ends at that side's last ground pin."""
        ground = max(each for each in GROUNDS if each % 2 == pin % 2)
        if ground not in self.inks:
            self.wire(ground, INK, RAIL)
        self.shapes.append(line(INK, place(pin, start), place(pin, RAIL), place(ground, RAIL)))
        self.shapes.append(dot(*place(pin, RAIL), 3, INK))

    def svg(self) -> str:
        pins = []
        for number in HEADER:
            (x, y), ink = place(number, PIN), self.inks.get(number)
            pins.append(dot(x, y, 12, ink or "#fff", ink or FAINT))
            pins.append(text(x, y + 4, str(number), ink="#fff" if ink else FAINT, size=12))
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}"',
            'font-family="sans-serif">',
            "<!-- Drawn by tools/wiring.py. -->",
            f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>',
            text(WIDTH // 2, 36, "Tableside: an I2C OLED, four buttons and a buzzer", size=20),
            text(MIDDLE, 68, "The Pi from above, with its header on the right"),
            text(MIDDLE, 87, "and its SD card at the top"),
            box(MIDDLE - 36, TOP - 20, 72, 19 * PITCH + 40, "#eee"),
            *self.shapes,
            *pins,
            text(
                WIDTH // 2, HEIGHT - 48, "Go by the names printed on your OLED: the order of its pins varies."
            ),
            text(
                WIDTH // 2, HEIGHT - 26, "On a button with four legs, use two that are diagonally opposite."
            ),
            "</svg>",
        ]
        return "\n".join(lines) + "\n"


def draw(settings: Settings) -> str:
    diagram = Diagram()
    diagram.oled()
    for name, gpio in settings.wiring.items():
        diagram.button("OK" if name == "ok" else name.title(), header_pin(gpio))
    diagram.buzzer(header_pin(settings.buzzer_pin))
    return diagram.svg()


if __name__ == "__main__":
    DIAGRAM.write_text(draw(Settings.parse({})), encoding="utf-8")
