"""Where frames come from: a Pi camera, a webcam, a video or a folder of pictures."""

from .choose import find_camera, is_device, open_camera
from .folder import FrameFolder
from .pi import PiCamera
from .pictures import MAX_MEGAPIXELS, PictureError, load_picture
from .source import Adjustable, Camera, CameraError, Shot
from .video import VideoFile, Webcam

__all__ = [
    "MAX_MEGAPIXELS",
    "Adjustable",
    "Camera",
    "CameraError",
    "FrameFolder",
    "PiCamera",
    "PictureError",
    "Shot",
    "VideoFile",
    "Webcam",
    "find_camera",
    "is_device",
    "load_picture",
    "open_camera",
]
