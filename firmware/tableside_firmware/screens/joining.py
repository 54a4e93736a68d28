"""The address and the code by which a phone joins, as a QR code and in figures."""

from dataclasses import dataclass
from io import StringIO
from typing import TYPE_CHECKING

from tableside_firmware.screens.canvas import DARK, LIT, Canvas, Screen
from tableside_firmware.screens.font import LARGE, SMALL
from tableside_hardware.display import HEIGHT, WIDTH

if TYPE_CHECKING:
    from segno import QRCode

MODULE = 2
PANEL = HEIGHT + 3


@dataclass(frozen=True)
class JoinScreen(Screen):
    address: str
    code: str

    def _code(self) -> "QRCode":
        import segno

        # In capitals, the longest address still fits the 25 modules that leave a quiet rim.
        return segno.make_qr(f"HTTP://{self.address}/{self.code}".upper(), error="L")

    def as_text(self, drawn: Canvas) -> list[tuple[str, bool]]:
        self._code().terminal(out := StringIO(), border=2, compact=True)
        return [(row, False) for row in (*out.getvalue().splitlines(), f"http://{self.address}/{self.code}")]

    def draw(self, canvas: Canvas) -> None:
        matrix = self._code().matrix
        module = MODULE if MODULE * len(matrix) < HEIGHT else 1
        rim = (HEIGHT - module * len(matrix)) // 2
        canvas.draw.rectangle((0, 0, HEIGHT - 1, HEIGHT - 1), fill=LIT)
        for row, darks in enumerate(matrix):
            for column in (column for column, dark in enumerate(darks) if dark):
                x, y = rim + column * module, rim + row * module
                canvas.draw.rectangle((x, y, x + module - 1, y + module - 1), fill=DARK)
        canvas.text(PANEL, 0, "Scan, or open")
        rows = [""]
        for piece in self.address.replace(".", ". ").replace(":", " :").split():
            rows += [rows.pop() + piece] if SMALL.measure(rows[-1] + piece) <= WIDTH - PANEL else [piece]
        for number, words in enumerate(rows[:3]):
            canvas.text(PANEL, 10 + number * SMALL.height, words)
        canvas.text(PANEL, 39, "and type")
        canvas.text(PANEL, HEIGHT - LARGE.height, f"{self.code[:3]} {self.code[3:]}", LARGE)
