"""Cuts training tiles from scenes, with the maps that the cube network should give for them."""

import cv2
import numpy as np

from tableside_vision.read.sheet import nets
from tools.train_sheet.scenes import Scene

TILE = 64
CELLS = TILE // nets.CELL
RIM = 4
"""What is centred this far outside a tile still warms its edge."""
_ACROSS, _DOWN = np.meshgrid(*[np.arange(CELLS) + 0.5] * 2)


def cut_tile(scene: Scene, corner: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The network's input, and its maps followed by where heat does not count and where place does."""
    window = np.s_[corner[1] : corner[1] + TILE, corner[0] : corner[0] + TILE]
    pictures = [scene.picture[window], scene.lines[window], scene.cover[window]]
    groups, lean = [places - corner for places in (scene.cubes, scene.dice, scene.vague)], scene.lean
    for axis in np.flatnonzero(rng.integers(2, size=2)):
        mirror = 1 - 2 * np.eye(2)[axis]
        pictures = [cv2.flip(picture, 1 - int(axis)) for picture in pictures]
        groups, lean = [(places - TILE / 2) * mirror + TILE / 2 for places in groups], lean * mirror
    if rng.random() < 0.5:
        pictures = [cv2.transpose(picture) for picture in pictures]
        groups, lean = [places[:, ::-1] for places in groups], lean[::-1]
    cubes, dice, vague = (it[(abs(it - TILE / 2) < TILE / 2 + RIM).all(1)] / nets.CELL for it in groups)
    picture, lines, cover = (np.ascontiguousarray(picture) for picture in pictures)

    # The lean is worked out from a guess at the lens, so the network may not trust it far.
    told = lean * rng.normal(1, 0.15) + rng.normal(0, 0.04 if rng.random() < 0.8 else 0.18, 2)
    planes = nets.cube_input(picture, lines, np.float32(told)[:, None, None])
    planes[:3] *= rng.uniform(0.85, 1.15)
    planes[:3] += np.float32(rng.normal(0, 0.08) + rng.normal(0, 0.025, (3, 1, 1)))

    wanted = np.zeros((nets.MAPS + 2, CELLS, CELLS), np.float32)
    wanted[nets.COVER] = cv2.resize(cover, (CELLS, CELLS), interpolation=cv2.INTER_AREA) / 255
    wanted[nets.LEAN] = lean[:, None, None]
    for plane, places in ((nets.CUBE, cubes), (nets.DIE, dice)):
        for x, y in places:
            offsets = np.stack([x - _ACROSS, y - _DOWN])
            squares = (offsets**2).sum(0)
            wanted[plane] = np.maximum(wanted[plane], np.exp(-squares / (2 * nets.SPREADS[plane] ** 2)))
            near = squares < 1
            wanted[nets.PLACE, near], wanted[-1, near] = offsets[:, near], plane == nets.CUBE
    for x, y in vague:
        wanted[-2, np.hypot(x - _ACROSS, y - _DOWN) < 2] = 1
    return planes, wanted
