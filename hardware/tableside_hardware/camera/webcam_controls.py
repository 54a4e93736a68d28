"""Sets a webcam's exposure and focus, as far as it has the controls. Its white balance is left to itself."""

import math
from threading import Lock

from . import v4l2
from .controls import LensRange, flash_length, time_and_gain

_MANUAL = 1
_MAINS = {50: 1, 60: 2}
_UNIT = 100
"""Microseconds."""
_LONGEST = 50_000
_MOST_GAIN = 8
"""A guess at what the top of the gain control does. It has no unit."""
_LENS_STEPS = 20


class WebcamControls:
    def __init__(self, number: int) -> None:
        self._device = device = v4l2.Controls(number)
        self._times = device.range(v4l2.EXPOSURE) if device.range(v4l2.EXPOSURE_MODE) else range(0)
        self._gains, self._positions = device.range(v4l2.GAIN), device.range(v4l2.LENS)
        self._as_found: dict[int, int | None] = {}
        self._light: float | None = None
        self._setting, self._given_back = Lock(), False
        self.lens = None
        if len(places := self._positions) > 1:
            step = places.step * math.ceil(len(places) / _LENS_STEPS)
            self.lens = LensRange(places[0], places[-1], step, device.get(v4l2.LENS) or places[0])
        self.any = bool(self._times or self.lens or device.range(v4l2.MAINS))

    @property
    def holds_exposure(self) -> bool:
        return self._light is not None

    def scale_exposure(self, factor: float, mains_hz: int) -> float:
        self._set(v4l2.MAINS, _MAINS[mains_hz])
        if not self._times:
            return 1
        before = self._light or self._light_as_found()
        light = max(before * factor, max(1, self._times[0]) * _UNIT)
        longest = min(_LONGEST, self._times[-1] * _UNIT)
        microseconds, gain = time_and_gain(light, mains_hz, longest, _MOST_GAIN if self._gains else 1)
        self._set(v4l2.EXPOSURE_MODE, _MANUAL)
        self._set(v4l2.EXPOSURE, _nearest(self._times, microseconds / _UNIT))
        if self._gains:
            self._set(v4l2.GAIN, self._gains[round((len(self._gains) - 1) * math.log(gain, _MOST_GAIN))])
        taken_over, self._light = self._light is None, microseconds * gain
        # What it reports while automatic is often stale, so the first setting may do anything to the picture.
        return math.inf if taken_over else self._light / before

    def scale_colours(self, blue: float, red: float) -> bool:
        return False

    def follow_colours(self, following: bool) -> None:
        """Held, many webcams jump to a stored colour temperature."""

    def move_lens(self, position: float) -> None:
        self._set(v4l2.AUTOFOCUS, 0)
        self._set(v4l2.LENS, _nearest(self._positions, position))

    def free_exposure(self, mains_hz: int) -> None:
        self._light = None
        self._put_back(v4l2.GAIN, v4l2.EXPOSURE, v4l2.EXPOSURE_MODE)

    def short_of_light(self) -> bool:
        return (self._light or 0) >= _LONGEST * (_MOST_GAIN / 2 if self._gains else 1)

    def short_of_a_flash(self, mains_hz: int) -> bool:
        return self._light is not None and self._light < flash_length(mains_hz)

    def put_back(self) -> None:
        """For good."""
        with self._setting:
            self._given_back = True
            self._put_back(*reversed(self._as_found))

    def _light_as_found(self) -> float:
        return max(1, self._device.get(v4l2.EXPOSURE) or 0) * _UNIT

    def _set(self, control: int, value: int) -> None:
        with self._setting:
            if not self._given_back:
                self._as_found.setdefault(control, self._device.get(control))
                self._device.set(control, value)

    def _put_back(self, *controls: int) -> None:
        for control in controls:
            if (value := self._as_found.pop(control, None)) is not None:
                self._device.set(control, value)


def _nearest(values: range, wanted: float) -> int:
    return values[min(max(0, round((wanted - values.start) / values.step)), len(values) - 1)]
