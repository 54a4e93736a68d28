"""What the room's light and the camera do to a picture of the table."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from tableside_vision.dice import Frame

_COARSE = 24


@dataclass(frozen=True)
class Light:
    """How a scene is lit and photographed. The defaults change nothing."""

    brightness: float = 1.0
    warmth: float = 0.0
    """1 is a tungsten bulb left uncorrected; below 0 is bluish."""
    green: float = 0.0
    """The tinge of a strip light, from -1 to 1."""
    gradient: float = 0.0
    """The share of the light that is lost from one side of the frame to the other."""
    gradient_direction: float = 0.0
    """Towards the dark side, in degrees: 0 is to the right and 90 is down."""
    vignette: float = 0.0
    blur: float = 0.0
    """The lens's softness (a Gaussian's sigma), in pixels."""
    noise: float = 0.0
    """The sensor's noise (a standard deviation), in grey levels."""
    jpeg_quality: int | None = None


LIGHTS = {
    "daylight": Light(warmth=-0.1, vignette=0.1, blur=0.6, noise=1.5),
    "warm-lamp": Light(brightness=0.9, warmth=0.7, vignette=0.25, blur=0.6, noise=2.5),
    "side-lamp": Light(warmth=0.35, gradient=0.55, gradient_direction=20, blur=0.6, noise=2.5),
    "strip-light": Light(warmth=-0.2, green=0.6, vignette=0.15, blur=0.6, noise=2.0),
    "dim": Light(brightness=0.4, warmth=0.4, vignette=0.2, blur=0.8, noise=4.0),
}


def random_light(rng: np.random.Generator) -> Light:
    """Light that people might play in, from a dim corner to a window."""
    return Light(
        brightness=rng.uniform(0.3, 0.7) if rng.random() < 0.3 else rng.uniform(0.7, 1.2),
        warmth=rng.uniform(-0.4, 1.0) * rng.random() ** 0.5,
        green=rng.normal(0, 0.35),
        gradient=rng.uniform(0, 0.6) * rng.random(),
        gradient_direction=rng.uniform(0, 360),
        vignette=rng.uniform(0, 0.3),
        blur=rng.uniform(0.3, 1.0),
        noise=rng.uniform(0.5, 4.5),
    )


def photograph(scene: Frame, light: Light, rng: np.random.Generator) -> Frame:
    """A new frame of the scene in this light. Only the sensor's noise depends on `rng`."""
    height, width = scene.shape[:2]
    frame = cv2.multiply(scene, _gains(light, width, height), scale=1 / 128)
    if light.blur:
        frame = cv2.GaussianBlur(frame, (0, 0), light.blur)
    if light.noise:
        # Two bytes' difference is near enough to Gaussian, and several times quicker to draw.
        first, second = np.frombuffer(rng.bytes(2 * scene.size), np.uint8).reshape(2, *scene.shape)
        noise = cv2.addWeighted(first, light.noise / 104.5, second, -light.noise / 104.5, 0, dtype=cv2.CV_16S)
        frame = cv2.add(frame, noise, dtype=cv2.CV_8U)
    if light.jpeg_quality:
        packed = cv2.imencode(".jpg", frame, (cv2.IMWRITE_JPEG_QUALITY, light.jpeg_quality))[1]
        frame = cv2.imdecode(packed, cv2.IMREAD_COLOR)
    return np.asarray(frame, np.uint8)


def _gains(light: Light, width: int, height: int) -> Frame:
    """How much each pixel's blue, green and red are brightened, with 128 for not at all."""
    x, y = np.meshgrid(*[np.linspace(-1, 1, _COARSE, dtype=np.float32)] * 2)
    direction = math.radians(light.gradient_direction)
    along = np.clip((x * math.cos(direction) + y * math.sin(direction) + 1) / 2, 0, 1)
    level = light.brightness * (1 - light.gradient * along) * (1 - light.vignette * (x * x + y * y) / 2)
    tint = (1 - 0.36 * light.warmth, 1 - 0.13 * light.warmth + 0.06 * light.green, 1 + 0.04 * light.warmth)
    coarse = np.clip(128.0 * level[..., None] * tint + 0.5, 0, 255).astype(np.uint8)
    return np.asarray(cv2.resize(coarse, (width, height)), np.uint8)
