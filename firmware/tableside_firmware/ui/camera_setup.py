"""Setting the camera up on the OLED alone: aim, dice area, focus, light, and the player's dice."""

from collections.abc import Sequence
from dataclasses import replace

from tableside_firmware.game import Text
from tableside_firmware.inputs import CameraRequest, SetUpView, Task
from tableside_firmware.screens.aiming import AimScreen
from tableside_firmware.screens.canvas import Screen
from tableside_firmware.storage.settings_checks import MAINS_HZ
from tableside_firmware.ui.context import Context
from tableside_firmware.ui.dialog import ARROWS, Dialog
from tableside_firmware.ui.dice_area import EDGE_NAMES, Edges, dice_areas, nudged
from tableside_firmware.ui.notice import notice_screen
from tableside_firmware.ui.show_dice import ShowDice
from tableside_hardware.camera.source import SHARP

BY_HAND = "Set each edge"
MAINS_PLACES = {50: "most of the world", 60: "Americas, Korea"}


class SetUpStep(Dialog):
    """OK keeps the step's answer and opens the next over it, so that Back retraces them."""

    caption: str
    number: int
    task: Task = "aim"

    def camera_request(self) -> CameraRequest:
        return replace(super().camera_request(), task=self.task)

    def screen(self) -> Screen:
        if self.context.camera.lost or not self.context.camera.present:
            trouble = self.context.camera.trouble
            return notice_screen("No camera", f"{trouble[:1].upper()}{trouble[1:]}.", "Back: leave")
        return self._screen()

    def press(self, key: str) -> None:
        blind = self.context.camera.lost or not self.context.camera.present
        if key == "hold-back" or (key == "back" and blind):
            self._leave()
        elif key == "back":
            self._back()
        elif key in ARROWS:
            self._turn(ARROWS[key])
        elif key == "ok" and not blind:
            self._next()

    @property
    def _view(self) -> SetUpView | None:
        """The latest, if it answers this step's task."""
        view = self.context.camera.view
        return view if view and view.task == self.task else None

    @property
    def _adjustable(self) -> bool:
        return self.context.camera.view is None or self.context.camera.view.adjustable

    def _drawn(self, note: Text, keys: Sequence[str] = ("OK: next",)) -> AimScreen:
        place = f"{self.number}/{3 + self._adjustable}"
        return AimScreen(self.caption, place, note, keys, self.context.camera.view)

    def _screen(self) -> Screen:
        raise NotImplementedError

    def _turn(self, way: int) -> None:
        """Up or Down was pressed."""

    def _next(self) -> None:
        raise NotImplementedError

    def _back(self) -> None:
        self.close()

    def _leave(self) -> None:
        self.context.dialogs[:] = [
            dialog for dialog in self.context.dialogs if not isinstance(dialog, SetUpStep)
        ]
        self.context.camera.view = None
        if not self.context.settings.camera_set_up and self.context.camera.present:
            self.context.files.settings.change(camera_set_up=True)

    def _finish(self) -> None:
        self._leave()
        self.open(ShowDice(self.context))


class Aim(SetUpStep):
    help = (
        "The sketch is what the camera sees. Move the camera or the sheet until all of the sheet is in "
        "view, with room for dice beside it. Then press OK."
    )
    caption, number = "Aim the camera", 1

    def _screen(self) -> Screen:
        note = (self._view.hint or "Good: all in view") if self._view else "Looking…"
        return self._drawn(note, ("OK: next", "", "", "Back:", "skip all"))

    def _next(self) -> None:
        self.open(DiceArea(self.context))

    def _back(self) -> None:
        self._leave()


class DiceArea(SetUpStep):
    help = "Only dice inside the frame count as thrown. Up and Down offer other places, and OK keeps one."
    caption, number = "Where do dice land?", 2

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        # Fixed now, or the list would change under the player's thumb whenever a hand hid the sheet.
        self._areas = dice_areas(
            context.camera.view.corners if context.camera.view else (), context.settings.dice_area
        )
        self._names, self._cursor = [*self._areas, BY_HAND], 0

    @property
    def _area(self) -> Edges:
        return self._areas.get(self._names[self._cursor], tuple(self.context.settings.dice_area))

    def _screen(self) -> Screen:
        return replace(self._drawn(self._names[self._cursor], ("OK: next", "▲▼ more")), area=self._area)

    def _turn(self, way: int) -> None:
        self._cursor = (self._cursor + way) % len(self._names)

    def _next(self) -> None:
        if self._names[self._cursor] == BY_HAND:
            self.open(AreaEdges(self.context, self._area))
        else:
            self.context.files.settings.change(dice_area=list(self._area))
            self.open(Focus(self.context))


class AreaEdges(SetUpStep):
    help = "Up moves this edge of the dice area out, and Down moves it in. OK goes to the next edge."
    caption, number = DiceArea.caption, DiceArea.number

    def __init__(self, context: Context, area: Edges) -> None:
        super().__init__(context)
        self._area, self._edge = area, 0

    def _screen(self) -> Screen:
        screen = self._drawn(f"Move the {EDGE_NAMES[self._edge]} edge", ("OK: next", "▲ out", "▼ in"))
        return replace(screen, area=self._area)

    def _turn(self, way: int) -> None:
        self._area = nudged(self._area, self._edge, -way)

    def _next(self) -> None:
        if self._edge < len(EDGE_NAMES) - 1:
            self._edge += 1
        else:
            self.context.files.settings.change(dice_area=list(self._area))
            self.open(Focus(self.context))

    def _back(self) -> None:
        if self._edge:
            self._edge -= 1
        else:
            self.close()


class Focus(SetUpStep):
    help = (
        "The bar shows how sharp the picture is. If the lens turns by hand, turn it until the bar is "
        "fullest. Then press OK."
    )
    caption, number, task = "Focus", 3, "focus"
    _best = 0.0

    def viewed(self) -> None:
        self._best = max(self._best, (self._view and self._view.sharpness) or 0)

    def _screen(self) -> Screen:
        view = self._view
        if view is None:
            note = "Focusing: hands away"
        elif view.sharpness is None:
            note = "Put dice under the camera"
        elif view.sharpness >= max(SHARP, 0.85 * self._best):
            note = "Sharp"
        else:
            by_hand = view.hint or "Turn the lens: fill the bar"
            note = "Blurred: Back, then OK" if view.motorised else by_hand
        return replace(self._drawn(note), gauge=((view and view.sharpness) or 0, self._best))

    def _next(self) -> None:
        if self._adjustable:
            self.open(Light(self.context))
        else:
            self._finish()


class Light(SetUpStep):
    help = (
        "Lamps flicker with the mains, so the camera must know yours: 50 Hz in most of the world, and 60 in"
        " the Americas and Korea. Up or Down changes it, and OK keeps it."
    )
    caption, number, task = "Mains and light", 4, "light"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._hz = context.settings.mains_hz

    def camera_request(self) -> CameraRequest:
        return replace(super().camera_request(), mains_hz=self._hz)

    def _screen(self) -> Screen:
        view = self._view
        state = ("Light", "locked") if view and view.locked_hz == self._hz else ("Hands", "away…")
        keys = ("OK: next", f"▲▼ {self._hz}Hz", "", *state)
        return self._drawn((view and view.hint) or f"{self._hz} Hz: {MAINS_PLACES[self._hz]}", keys)

    def _turn(self, way: int) -> None:
        self._hz = MAINS_HZ[1 - MAINS_HZ.index(self._hz)]

    def _next(self) -> None:
        self.context.files.settings.change(mains_hz=self._hz)
        self._finish()
