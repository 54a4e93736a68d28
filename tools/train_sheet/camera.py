"""What a lamp and a cheap camera do to a drawn page."""

import cv2
import numpy as np

from tools.train_sheet.prints import stroke


def light(picture, paper: float, rng):
    """The lamp's colour and fall-off, perhaps a hand's shadow, and an exposure that may burn out."""
    side = len(picture)
    falling = cv2.resize(np.float32(np.exp(rng.normal(0, 0.07, (3, 3)))), (side, side))
    if rng.random() < 0.3:
        shadow = np.zeros((side, side), np.uint8)
        for _ in range(rng.integers(1, 4)):
            stroke(shadow, rng.uniform(-100, side + 100, (2, 2)), 255, int(rng.integers(40, 160)))
        blur = int(rng.integers(3, 50))
        falling *= 1 - cv2.blur(shadow, (blur, blur)) * np.float32(rng.uniform(0.1, 0.5) / 255)
    tint = np.exp(rng.normal(0, 0.04, 3) + rng.uniform(-0.3, 1) * rng.random() * np.array([-0.45, -0.15, 0]))
    gains = tint / tint.max() * rng.triangular(45, 235, 280) / paper
    return cv2.multiply(picture, cv2.merge([falling * np.float32(gain) for gain in gains]), dtype=cv2.CV_8U)


def photograph(picture, scale: float, rng):
    """Through a lens, a sensor with `scale` pixels to each of the picture's, and JPEG."""
    side = round(len(picture) * scale)
    shot = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.25, 1.15) / scale)
    shot = cv2.resize(shot, (side, side), interpolation=cv2.INTER_AREA if scale < 0.5 else cv2.INTER_LINEAR)
    if rng.random() < 0.2:  # colour fringes
        blue, green, red = cv2.split(shot)
        shift = np.column_stack([np.eye(2), rng.normal(0, 0.5, 2)])
        shot = cv2.merge(
            [cv2.warpAffine(blue, shift, (side, side), borderMode=cv2.BORDER_REFLECT), green, red]
        )
    if rng.random() < 0.6:
        sharpening = rng.uniform(0.2, 1.1)
        shot = cv2.addWeighted(shot, 1 + sharpening, cv2.GaussianBlur(shot, (0, 0), 1.2), -sharpening, 0)
    noise = (rng.random(shot.shape, np.float32) - 0.5) * np.float32(rng.uniform(1.5, 17))
    shot = cv2.add(shot, noise, dtype=cv2.CV_8U)
    packed = cv2.imencode(".jpg", shot, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(60, 99))])[1]
    return cv2.imdecode(packed, cv2.IMREAD_COLOR)
