"""What lies on the virtual table. It reaches the camera's process as a file."""

import pickle
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tableside_vision.render.sheet_cubes import PlacedCube
from tableside_vision.render.table import Face


@dataclass(frozen=True)
class Scene:
    game: str = ""
    setup: Mapping[str, str] = field(default_factory=dict)
    """The sheet is printed for this."""
    cubes: tuple[PlacedCube, ...] = ()
    filled: frozenset[str] = frozenset()
    dice: tuple[Face, ...] = ()
    throws: int = 0
    rolling: bool = False
    """The box has yet to say what it made of the last throw."""

    def write(self, path: Path) -> None:
        draft = path.with_suffix(".draft")
        draft.write_bytes(pickle.dumps(self))
        draft.replace(path)

    @staticmethod
    def read(path: Path) -> "Scene":
        scene: Scene = pickle.loads(path.read_bytes())
        return scene
