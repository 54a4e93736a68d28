"""Tells one sitting throw by throw, and draws the film of each throw that did not go right."""

from pathlib import Path

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.render.table import Frames
from tools.soak_throws.sitting import Answers, Sitting

THUMBNAIL, ACROSS, MOST = (240, 180), 8, 64


def inspect(number: int, throws: int, folder: Path) -> None:
    sitting, thumbnails = Sitting(number), list[Frame]()

    def keep(frames: Frames) -> Frames:
        for frame, seconds in frames:
            small = cv2.resize(frame, THUMBNAIL, interpolation=cv2.INTER_AREA)
            thumbnails.append(cv2.putText(small, f"{seconds:.2f}", (2, 14), 0, 0.5, (0, 255, 255)))
            yield frame, seconds

    sitting.peek = keep
    for index, throw in enumerate(sitting.play(throws)):
        print(f"{index:2} {throw.outcome:8} {_words([throw.thrown])} ({', '.join(throw.tags)})")
        if throw.outcome != "right":
            folder.mkdir(parents=True, exist_ok=True)
            cv2.imwrite(str(path := folder / f"throw-{index}.png"), _contact_sheet(thumbnails))
            print(f"{'':12}before it: {_words(throw.early)}; after it: {_words(throw.answers)}")
            print(f"{'':12}stopped at {sitting.table.stopped:.2f} s; {path}")
        thumbnails.clear()
    print(sitting.setting)


def _words(answers: Answers) -> str:
    each = (" ".join(f"{colour} {value}" for value, colour in it) if it else "a question" for it in answers)
    return " / ".join(each) or "nothing"


def _contact_sheet(thumbnails: list[Frame]) -> Frame:
    shown = thumbnails[:: -(-len(thumbnails) // MOST)]
    shown += [np.zeros_like(shown[0])] * (-len(shown) % ACROSS)
    return np.vstack([np.hstack(shown[start : start + ACROSS]) for start in range(0, len(shown), ACROSS)])
