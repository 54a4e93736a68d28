"""Cuts training tiles from scenes, with the maps that the cube network should give for them."""

import cv2
import numpy as np

from tableside_vision.read.sheet import nets
from tools.train_sheet.scenes import Scene

TILE = 64
CELLS = TILE // nets.CELL
RIM = 4
"""What is centred this near a tile's edge is too little in view to be marked right or wrong."""
_ACROSS, _DOWN = np.meshgrid(*[np.arange(CELLS) + 0.5] * 2)


def cut_tile(scene: Scene, corner: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The network's input, and its maps followed by how much each cell's place and lean count."""
    window = np.s_[corner[1] : corner[1] + TILE, corner[0] : corner[0] + TILE]
    pictures = [scene.picture[window], scene.lines[window], scene.cover[window]]
    cubes, dice, lean = scene.cubes - corner, scene.dice - corner, scene.lean
    for _ in range(rng.integers(4)):
        pictures = [np.rot90(picture) for picture in pictures]
        cubes, dice = (places[:, ::-1] * (1, -1) + (0, TILE) for places in (cubes, dice))
        lean = lean[::-1] * (1, -1)
    if rng.random() < 0.5:
        pictures = [picture.swapaxes(0, 1) for picture in pictures]
        cubes, dice, lean = cubes[:, ::-1], dice[:, ::-1], lean[::-1]
    picture, lines, cover = (np.ascontiguousarray(picture) for picture in pictures)

    # The lean is worked out from a guess at the lens, so the network may not trust it far.
    told = lean * rng.normal(1, 0.15) + rng.normal(0, 0.04 if rng.random() < 0.8 else 0.18, 2)
    planes = nets.cube_input(picture, lines, np.float32(told)[:, None, None])
    planes[:3] *= rng.uniform(0.85, 1.15)
    planes[:3] += np.float32(rng.normal(0, 0.08) + rng.normal(0, 0.025, (3, 1, 1)))

    wanted = np.zeros((nets.MAPS + 1, CELLS, CELLS), np.float32)
    wanted[nets.COVER] = cv2.resize(cover, (CELLS, CELLS), interpolation=cv2.INTER_AREA) / 255
    wanted[nets.LEAN] = lean[:, None, None]
    for plane, places, spread in ((nets.CUBE, cubes, 0.7), (nets.DIE, dice, 1.0)):
        for x, y in places[(abs(places - TILE / 2) < TILE / 2 + RIM).all(1)] / nets.CELL:
            offsets = np.stack([x - _ACROSS, y - _DOWN])
            squares = (offsets**2).sum(0)
            wanted[plane] = np.maximum(wanted[plane], np.exp(-squares / (2 * spread**2)))
            near = squares < 1
            wanted[nets.PLACE, near], wanted[-1, near] = offsets[:, near], plane == nets.CUBE
    return planes, wanted
