"""Where frames come from: a Pi camera, a webcam, a video or a folder of pictures."""

from .choose import find_camera, open_camera
from .folder import FrameFolder
from .pi import PiCamera
from .pictures import MAX_MEGAPIXELS, PictureError, load_picture
from .source import Camera, CameraError, Shot
from .video import VideoFile, Webcam

__all__ = [
    "MAX_MEGAPIXELS",
    "Camera",
    "CameraError",
    "FrameFolder",
    "PiCamera",
    "PictureError",
    "Shot",
    "VideoFile",
    "Webcam",
    "find_camera",
    "load_picture",
    "open_camera",
]
