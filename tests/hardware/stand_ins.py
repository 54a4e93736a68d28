"""A stand-in for the OLED's bus. Those for the cameras are in tools/soak_camera."""

import numpy as np
from luma.core.error import DeviceNotFoundError


class Bus:
    """luma's serial interface, with an OLED controller behind it that obeys the bytes it is sent."""

    def __init__(self, controller="ssd1306"):
        self._paged = controller == "sh1106"
        self.fails_on = ()
        self.frames = self.opened = 0
        self.repower()

    def repower(self):
        self.on = self._pumping = False
        self.contrast = None
        self._memory, self._page, self._column = np.zeros((8, 132), np.uint8), 0, 0

    def open(self, **wiring):
        self.opened += 1
        return self

    def cleanup(self):
        self.opened -= 1

    def command(self, *codes):
        if "command" in self.fails_on:
            raise DeviceNotFoundError("I2C device not found on address: 0x3C")
        codes = iter(codes)
        for code in codes:
            if code in (0xAE, 0xAF):
                self.on = code == 0xAF
            elif code == 0x81:
                self.contrast = next(codes)
            elif code == 0x8D:
                self._pumping = next(codes) == 0x14
            elif code in (0xD5, 0xA8, 0xD3, 0xDA, 0xD9, 0xDB) or (code == 0x20 and not self._paged):
                next(codes)
            elif code in (0x21, 0x22) and not self._paged:
                assert (next(codes), next(codes)) == (0, 127 if code == 0x21 else 7)
                self._page = self._column = 0
            elif self._paged and 0xB0 <= code <= 0xB7:
                self._page, self._column = code - 0xB0, next(codes) + 16 * (next(codes) - 0x10)

    def data(self, data):
        if "data" in self.fails_on:
            raise OSError(121, "Remote I/O error")
        if self._paged:
            self._memory[self._page, self._column : self._column + len(data)] = data
        else:
            self._memory[:, 2:130] = np.reshape(data, (8, 128))
        self.frames += not self._paged or self._page == 7

    @property
    def pixels(self):
        """64 rows of 128. The SH1106's glass shows the middle of its 132 columns."""
        lit = np.unpackbits(self._memory[:, 2:130], axis=0, bitorder="little")
        return lit.astype(bool) & self.on & self._pumping

    def shows(self, picture):
        return bool(self.pixels.any() and (self.pixels == np.asarray(picture)).all())
