"""What a frame shows that the table at rest did not: hands, and loose things that may be dice or cubes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from tableside_vision.dice import Die, Frame
from tableside_vision.read.finder import Spot
from tableside_vision.read.table import thumbnail as compare
from tableside_vision.read.table.masks import Mask, closed, count, grown, opened, over, usual
from tableside_vision.read.table.thumbnail import TEXTURE_HALO, Move, Thumbnail, differences
from tableside_vision.read.table.zones import Zones

USUAL_DIE = 1 / 20
"""A die's width as a share of the frame's longer side, until one has been thrown."""

FINGER, FIST = 3, 20
"""The least area, in dice, that is taken for a hand if it reaches in from the edge, and if it does not."""
DIE_LIKE = 0.55
"""The least width of a thing that may be a die, in dice."""

HAND_MOVED = 0.2
"""The share of a hand that has to move, for it to be doing more than fidget."""
HAND_LIES = 20
"""Seconds. What has lain longer without stirring may be no hand at all, but the end of a glare."""
STILL_PIXELS = 3
"""No more of a thumbnail's pixels change when nothing has moved."""


@dataclass(frozen=True)
class Rest:
    """The table as it was when last at rest."""

    frame: Frame
    thumbnail: Thumbnail
    zones: Zones
    dice: Sequence[Die]
    die_size: float | None
    covered_until: NDArray[Any]
    """For each pixel where a hand lay, the time at which that is forgotten; elsewhere 0."""
    behind: Thumbnail
    """What was last seen there."""

    @cached_property
    def covered(self) -> Mask:
        """Such a hand is part of the table until it goes."""
        return np.asarray(self.covered_until != 0, np.uint8) * np.uint8(255)


class View:
    """A frame beside the last rest. Any move of the camera is undone, so all masks can be compared."""

    def __init__(self, rest: Rest, frame: Frame, thumbnail: Thumbnail, seconds: float) -> None:
        self.rest, self.zones, self.frame, self.seconds = rest, rest.zones, frame, seconds
        self.as_taken = self.thumbnail = thumbnail
        self.move: Move = np.eye(3)
        """From the rest's thumbnail to the one taken."""
        self._scale: float = thumbnail.size[0] / frame.shape[1]
        self.die: float = self._scale * (rest.die_size or USUAL_DIE * max(frame.shape))
        """A die's width in the thumbnail."""
        self.outlines = differences(rest.thumbnail, thumbnail)
        self.nothing: Mask = np.zeros_like(self.outlines)
        self.solid = self.hand = self.things = self.die_like = self.uncovered = self.never_seen = self.nothing
        self._in_both = ~self.nothing
        if count(self.outlines) > STILL_PIXELS or compare.shade_differs(rest.thumbnail, thumbnail):
            self._undo_camera_move()
            self._find_shapes()

    @cached_property
    def traces(self) -> Mask:
        """Wherever even a faint die may have come or gone."""
        return self.outlines | self.things | ~grown(~self._other_texture, TEXTURE_HALO / 2)

    @cached_property
    def _other_texture(self) -> Mask:
        return compare.other_texture(self.rest.thumbnail, self.thumbnail)

    @cached_property
    def _changed_behind(self) -> Mask:
        """Beside the table as it was before the hand that lay at the rest."""
        pair = self.rest.behind, self.thumbnail
        return self._changed_since(self.rest.behind, differences(*pair), compare.other_texture(*pair))

    @cached_property
    def camera_move(self) -> Move:
        """From the rest's frame to this one."""
        shrink = np.diag([self._scale, self._scale, 1])
        return np.asarray(np.linalg.inv(shrink) @ self.move @ shrink)

    @cached_property
    def may_show_new_dice(self) -> bool:
        return count(self.die_like & self.zones.dice & ~self.around(self.rest.dice, 0.5)) > self.die**2 / 2

    def depth(self, thing: Die | Spot) -> float:
        """How far inside the dice's zone it is, in the frame's pixels; negative outside it."""
        return self.zones.depth(*self._place(thing)) / self._scale

    def is_hand(self, mask: Mask) -> bool:
        """Whether there is enough of it for a fingertip."""
        return count(mask) > self.die**2

    def hand_beside(self, dice: Iterable[Die]) -> Mask:
        """Dice that lie together at the edge look like a hand until they have been read."""
        if not count(self.hand):
            return self.hand
        return self._sort(opened(self.solid & self.hand & ~self.around(dice, 0.9, 2), self.die / 2))[0]

    def around(self, dice: Iterable[Die | Spot], reach: float, margin: int = 0) -> Mask:
        """Within so many dice, and then `margin` pixels, of these."""
        mask = self.nothing.copy()
        for die in dice:
            x, y = self._place(die)
            cv2.circle(mask, (round(x), round(y)), round(reach * die.size * self._scale) + margin, (255,), -1)
        return mask

    def places(self, mask: Mask) -> list[tuple[float, float]]:
        """The middle of each part of the mask, in the frame."""
        middles = cv2.connectedComponentsWithStats(self.as_in_frame(mask))[3][1:]
        return [(x, y) for x, y in ((middles + 0.5) / self._scale).tolist()]

    def as_in_frame(self, picture: NDArray[Any]) -> NDArray[Any]:
        """A mask or a thumbnail's picture, with the camera's move put back."""
        method = cv2.INTER_NEAREST if picture.ndim == 2 else cv2.INTER_LINEAR
        return cv2.warpAffine(picture, self.move[:2], self.thumbnail.size, None, method, cv2.BORDER_REPLICATE)

    def covered_by(self, hand: Mask) -> tuple[NDArray[Any], Thumbnail]:
        """What a rest at this frame is to know of that hand, and of one that has not gone since the last."""
        still = self.rest.covered & ~self.uncovered
        still[self.rest.covered_until < self.seconds] = 0
        if count(still):  # A hand that has gone leaves a fringe.
            still &= grown(self._sort(opened(self._changed_behind, 3))[0], 4)
        behind = cv2.copyTo(self.rest.behind.picture, still, self.rest.thumbnail.picture.copy())
        until = np.where(
            grown(hand, 2), self.seconds + HAND_LIES, np.where(still, self.rest.covered_until, 0)
        )
        return self.as_in_frame(until), Thumbnail(self.as_in_frame(behind))

    def _place(self, thing: Die | Spot) -> tuple[float, float]:
        return compare.moved(self._back, thing.x * self._scale - 0.5, thing.y * self._scale - 0.5)

    @cached_property
    def _back(self) -> Move:
        return np.linalg.inv(self.move)

    def _undo_camera_move(self) -> None:
        before = self.rest.thumbnail
        if (move := compare.camera_move(before, self.as_taken)) is None:
            return
        steadied = self.as_taken.moved_back(move)
        in_both: Mask = cv2.warpAffine(self._in_both, move[:2], before.size, flags=cv2.WARP_INVERSE_MAP)
        in_both = ~grown(~in_both, 2)
        outlines = differences(before, steadied) & in_both
        if count(outlines) <= 1.1 * count(self.outlines & in_both):
            self.move, self.thumbnail, self.outlines, self._in_both = move, steadied, outlines, in_both

    def _find_shapes(self) -> None:
        self._take(self._changed_since(self.rest.thumbnail, self.outlines, self._other_texture))
        # A hand that was in view at the rest leaves its shape when it goes.
        if self.is_hand(suspect := (self.hand | self.things) & self.rest.covered):
            self.uncovered = grown(suspect, 2) & ~self._changed_behind
            self._take(self.solid & ~self.uncovered)
        if self.is_hand(self.hand):
            self._find_first_hand()

    def _find_first_hand(self) -> None:
        """Nothing is known of what lay behind one in the first frame, but it may have the table's colour."""
        both = self.rest.thumbnail, self.thumbnail
        odd_before, odd_now = (it.oddness(self.zones.page, ~self.hand) for it in both)
        went = over(cv2.addWeighted(odd_before, 1, odd_now, -2, 0), compare.LEAST_CHANGE)
        before, now = (cv2.blur(it.roughness / it.texture[1], (7, 7)) for it in both)
        # Skin is smoother than most tables.
        went |= over(np.minimum(now, usual(now, self.zones.dice & ~self.hand)) - 1.5 * before, 0)
        went &= self.solid
        parts, numbers = cv2.connectedComponents(self.hand)
        for part in (cv2.compare(numbers, np.array([it], float), cv2.CMP_EQ) for it in range(1, parts)):
            if 2 * count(part & went) > count(part & self.solid):
                self.never_seen = self.never_seen | part
        if count(self.never_seen):
            came = over(cv2.subtract(odd_now, odd_before // 2), 2 * compare.LEAST_CHANGE)
            self.uncovered = self.uncovered | self.never_seen
            self._take(self.solid & (closed(came, self.die / 3) | ~self.never_seen))

    def _changed_since(self, before: Thumbnail, outlines: Mask, texture: Mask) -> Mask:
        """Solid shapes. Shadows are not among them."""
        plain = compare.other_colour(before, self.thumbnail, outlines)
        near = grown(opened(closed(plain, 3), 0.75 * self.die), TEXTURE_HALO + self.die / 4)
        faint = texture & ~near & ~self.zones.page
        faint = opened(closed(faint, self.die), self.die + 2 * TEXTURE_HALO)
        return closed(plain | faint, self.die / 3) & self._in_both

    def _take(self, solid: Mask) -> None:
        self.solid = opened(solid, 3)
        self.hand, self.things, self.die_like = self._sort(self.solid)

    def _sort(self, solid: Mask) -> tuple[Mask, Mask, Mask]:
        """Into hands, loose things, and those of the things that are as wide as a die."""
        hand, things, die_like = (self.nothing.copy() for _ in range(3))
        (width, height), watched = self.thumbnail.size, self.zones.watched
        for outline in cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            left, top, wide, tall = cv2.boundingRect(outline)
            hull, x, y = cv2.convexHull(outline), left + wide // 2, top + tall // 2
            area, sides = cv2.contourArea(hull) / self.die**2, cv2.minAreaRect(hull)[1]
            at_edge = min(left, top, width - left - wide, height - top - tall) <= 3
            if area > FIST or (
                at_edge and (area > FINGER or min(x, y, width - x, height - y) < 0.9 * self.die)
            ):
                cv2.fillConvexPoly(hand, hull, (255,))
            elif watched[y, x] or area > FINGER:
                cv2.drawContours(things, [outline], 0, (255,), cv2.FILLED)
                if min(sides) + 1 >= (DIE_LIKE * self.die if self.rest.die_size else max(sides) / 4):
                    cv2.drawContours(die_like, [outline], 0, (255,), cv2.FILLED)
        # A hand's shape takes in the gaps between its fingers, but not a die that lies in one.
        hand &= watched & ~grown(die_like, 2)
        return hand, things & watched & ~hand, die_like & watched


class Change:
    """From one view to a later one, beside the same rest."""

    def __init__(self, before: View, now: View) -> None:
        self.before, self.now = before, now

    @cached_property
    def things(self) -> Mask:
        """Where loose things have come, gone or moved, other than under a hand."""
        before, now = self.before, self.now
        if not count(either := before.things | now.things):
            return either
        outlines = differences(before.thumbnail, now.thumbnail)
        if self.shift:  # The camera's move may have been misjudged.
            outlines &= differences(before.as_taken, now.as_taken)
        return outlines & either & ~grown(now.hand, 2)

    @property
    def motion(self) -> bool:
        """Whether a die may have come, gone or moved. Hands, shadows and the camera do not count."""
        return count(self.things & (self.before.die_like | self.now.die_like)) > STILL_PIXELS

    @property
    def dice_moved(self) -> bool:
        """The same of only those things that the earlier view had. Others may be a hand's first traces."""
        return count(self.things & self.before.die_like) > STILL_PIXELS

    @property
    def hand_is_coming(self) -> bool:
        return count(self.now.hand) > count(self.before.hand) + self.now.die**2

    @cached_property
    def hand_moved(self) -> bool:
        before, now = (it.hand | it.uncovered for it in (self.before, self.now))
        hand = min(count(before | now), now.size / 7)  # Much of an arm stays put as the hand moves.
        return count(before ^ now) > max(HAND_MOVED * hand, self.now.die**2 / 2)

    @property
    def hand_has_left(self) -> bool:
        """The dice's zone, or the page."""
        before, now = self.before, self.now
        zones = now.zones.dice, now.zones.page
        return any(now.is_hand(before.hand & zone) and not now.is_hand(now.hand & zone) for zone in zones)

    @cached_property
    def shift(self) -> float:
        """How far the camera has moved any corner, in a thumbnail's pixels."""
        width, height = self.now.thumbnail.size
        corners = np.array([(0, width, width, 0), (0, 0, height, height), (1, 1, 1, 1)])
        return float(abs((self.now.move - self.before.move) @ corners).max())
