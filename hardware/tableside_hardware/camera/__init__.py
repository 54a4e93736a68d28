"""Where frames come from: a Pi camera, a webcam, a stream, a video or a folder of pictures."""

from importlib import import_module
from typing import TYPE_CHECKING

from .source import Adjustable, Camera, CameraError, PictureError, Shot, is_device

_NEEDING_OPENCV = {
    "find_camera": "choose",
    "open_camera": "choose",
    "FrameFolder": "folder",
    "PiCamera": "pi",
    "MAX_MEGAPIXELS": "pictures",
    "load_picture": "pictures",
    "VideoFile": "video",
    "Webcam": "webcam",
}

if TYPE_CHECKING:
    from .choose import find_camera, open_camera
    from .folder import FrameFolder
    from .pi import PiCamera
    from .pictures import MAX_MEGAPIXELS, load_picture
    from .video import VideoFile
    from .webcam import Webcam
else:

    def __getattr__(name):
        """So that a process which opens no camera is spared OpenCV's memory."""
        if name not in _NEEDING_OPENCV:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".{_NEEDING_OPENCV[name]}", __name__), name)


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
