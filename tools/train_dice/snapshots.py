"""What rooms, phones and webcams do to a square picture."""

from dataclasses import replace

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.render.light import photograph, random_light


def wedge(side: int, rng: np.random.Generator) -> np.ndarray:
    mask = np.zeros((side, side), np.uint8)
    box = (tuple(rng.uniform(-40, side + 40, 2)), tuple(rng.uniform(60, 1.5 * side, 2)), rng.uniform(0, 90))
    return cv2.fillConvexPoly(mask, cv2.boxPoints(box).astype(np.int32), 255)


def snapshot(picture: Frame, size: float, rng: np.random.Generator) -> Frame:
    """The room's light, and then what phones and webcams do to it."""
    if rng.random() < 0.25:  # the photographer's own shadow
        soft = (int(rng.integers(3, 50)),) * 2
        shadow = cv2.convertScaleAbs(
            cv2.blur(wedge(len(picture), rng), soft), alpha=-rng.uniform(0.2, 0.7), beta=255
        )
        picture = cv2.multiply(picture, cv2.merge([shadow] * 3), scale=1 / 255)
    if rng.random() < 0.08:  # haze on the lens
        haze = rng.uniform(0.15, 0.6)
        glow = cv2.blur(picture, (int(size * rng.uniform(0.15, 1)) | 1,) * 2)
        picture = cv2.addWeighted(picture, 1 - haze, glow, haze, rng.uniform(0, 25))
    if rng.random() < 0.08:  # a shaking hand
        length = int(rng.choice((5, 7, 7, 9)))
        slant = int(rng.integers(length // 2 - 1, length // 2 + 2))
        streak = cv2.line(
            np.zeros((length, length), np.float32), (0, slant), (length - 1, length - 1 - slant), 1
        )
        picture = cv2.filter2D(picture, -1, (streak if rng.random() < 0.5 else streak.T) / streak.sum())
    light = random_light(rng)
    light = replace(
        light,
        brightness=light.brightness * rng.choice((1, 1, 1.2, 1.5)),
        blur=rng.uniform(0.9, 1.4) if rng.random() < 0.1 else rng.uniform(0.2, 0.8),
        noise=light.noise * rng.random(),
    )
    if rng.random() < 0.6:  # most cameras make up for a dim room
        level = np.mean(cv2.mean(picture)[:3])
        light = replace(light, brightness=float(np.clip(rng.uniform(90, 170) / level, 0.6, 1.5)))
    picture = photograph(picture, light, rng)
    if rng.random() < 0.3:  # vivid colours
        vividness, grey = rng.uniform(0, 0.5), cv2.merge([cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)] * 3)
        picture = cv2.addWeighted(picture, 1 + vividness, grey, -vividness, 0)
    if rng.random() < 0.45:  # sharpening
        amount = rng.uniform(0.3, 1.5)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (0, 0), 1.3), -amount, 0)
    if rng.random() < 0.5:
        whole = picture.shape[:2]
        side = int(len(picture) * rng.uniform(0.6, 1.5))
        quality = (cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 95)))
        packed = cv2.imencode(".jpg", cv2.resize(picture, (side, side)), quality)[1]
        picture = cv2.resize(cv2.imdecode(packed, cv2.IMREAD_COLOR), whole)
    return picture
