import cv2
import pytest


@pytest.fixture
def start(request):
    """Makes the test module's `Scene`s, and afterwards replays each from its key frames."""
    threads, scenes = cv2.getNumThreads(), []
    cv2.setNumThreads(1)  # On pictures this small, more threads only get in each other's way.

    def make(*args, **options):
        scenes.append(request.module.Scene(*args, **options))
        return scenes[-1], scenes[-1].table

    yield make
    for scene in scenes:
        scene.check_replay()
    cv2.setNumThreads(threads)
