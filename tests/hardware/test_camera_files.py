import os
import struct
import unicodedata

import cv2
import numpy as np
import pytest
from PIL import Image

from tableside_hardware.camera import CameraError, PictureError, open_camera


def save(path, shade):
    Image.new("RGB", (32, 24), (shade,) * 3).save(path)


def shots(camera):
    return list(iter(camera.capture, None))


def shades(camera):
    return [round(shot.frame.mean() / 20) for shot in shots(camera)]


def test_frames_come_in_counting_order_at_the_given_rate(tmp_path):
    for number in range(1, 11):
        save(tmp_path / f"{number}.png", number * 20)
    assert shades(open_camera(str(tmp_path))) == list(range(1, 11))
    camera = open_camera(str(tmp_path), fps=4)
    assert [shot.seconds for shot in shots(camera)][:3] == [0, 0.25, 0.5]
    assert camera.capture() is None
    assert not camera.live


def test_names_as_people_have_them(tmp_path):
    folder = tmp_path / "soirée jeux"
    folder.mkdir()
    save(folder / "Dé 1.JPG", 20)
    save(folder / unicodedata.normalize("NFD", "dé 2.jpeg"), 40)
    save(folder / "dé 10.png", 60)
    assert shades(open_camera(str(folder))) == [1, 2, 3]


def test_strays_are_passed_over(tmp_path):
    for number in (1, 2, 3):
        save(tmp_path / f"{number}.jpg", number * 20)
    for stray in ("notes.txt", ".DS_Store", "._1.jpg", "Thumbs.db"):
        (tmp_path / stray).write_text("stray")
    (tmp_path / "4.jpg").mkdir()
    save(tmp_path / "cover.jpg", 200)
    assert shades(open_camera(str(tmp_path))) == [1, 2, 3]


def test_pictures_with_no_numbers_go_by_the_alphabet(tmp_path):
    for shade, name in enumerate(["a.png", "B.png", "c2.png"]):
        save(tmp_path / name, shade * 20)
    assert shades(open_camera(str(tmp_path))) == [0, 1, 2]


def test_a_bad_frame_is_named_and_the_rest_can_still_be_had(tmp_path):
    (tmp_path / "1.jpg").write_text("no picture")
    save(tmp_path / "2.jpg", 40)
    camera = open_camera(str(tmp_path))
    with pytest.raises(PictureError, match=r"1\.jpg"):
        camera.capture()
    assert shades(camera) == [2]


def test_folders_with_nothing_to_read(tmp_path, mocker):
    mocker.patch.dict("sys.modules", pillow_heif=None)
    with pytest.raises(CameraError, match="holds no pictures"):
        open_camera(str(tmp_path))
    (tmp_path / "IMG_1.HEIC").write_bytes(b"x")
    with pytest.raises(CameraError, match="only HEIC"):
        open_camera(str(tmp_path))


@pytest.mark.parametrize("fps", [0, -1, float("nan"), float("inf")])
def test_an_impossible_frame_rate(tmp_path, fps):
    save(tmp_path / "1.png", 0)
    with pytest.raises(CameraError, match="not a frame rate"):
        open_camera(str(tmp_path), fps)


@pytest.mark.parametrize(("name", "codec"), [("soirée 1.avi", "MJPG"), ("a.mp4", "mp4v")])
def test_a_video_gives_every_frame_with_its_own_times(tmp_path, name, codec):
    writer = cv2.VideoWriter(str(tmp_path / name), cv2.VideoWriter.fourcc(*codec), 5, (64, 48))
    for number in range(6):
        writer.write(np.full((48, 64, 3), number * 20, np.uint8))
    writer.release()
    assert shades(open_camera(str(tmp_path / name))) == list(range(6))
    camera = open_camera(str(tmp_path / name), fps=30)
    assert [shot.seconds for shot in shots(camera)] == pytest.approx([0, 0.2, 0.4, 0.6, 0.8, 1])
    camera.close()
    camera.close()
    assert camera.capture() is None


@pytest.mark.parametrize("name", ["a.mp4", "notes.txt"])
def test_a_file_that_is_no_video(tmp_path, name):
    (tmp_path / name).write_text("Remember to buy dice.\n" * 200)
    with pytest.raises(CameraError, match="is not a video"):
        open_camera(str(tmp_path / name))


def test_a_single_picture_is_no_source(tmp_path):
    save(tmp_path / "1.png", 0)
    with pytest.raises(CameraError, match="single picture"):
        open_camera(str(tmp_path / "1.png"))


@pytest.mark.parametrize("source", ["", "webcam", "usb:one", "usb:-1"])
def test_an_unknown_source_lists_the_known_ones(source):
    with pytest.raises(CameraError, match="pi, usb, usb:N, a path, or an http or rtsp address"):
        open_camera(source)


@pytest.fixture
def video(tmp_path):
    """Light on the left."""
    writer = cv2.VideoWriter(str(tmp_path / "a.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 5, (64, 48))
    writer.write(np.pad(np.full((48, 16, 3), 200, np.uint8), ((0, 0), (0, 48), (0, 0))))
    writer.release()
    return tmp_path / "a.mp4"


def test_a_video_that_was_filmed_upright_is_turned(video):
    raw = video.read_bytes()
    matrix = raw.index(b"tkhd") + 44
    video.write_bytes(raw[:matrix] + struct.pack(">5i", 0, 65536, 0, -65536, 0) + raw[matrix + 20 :])
    frame = open_camera(str(video)).capture().frame
    assert (frame.shape, frame[:16].min() > 150) == ((64, 48, 3), True)


def test_a_video_whose_name_is_not_utf_8(video):
    assert len(shots(open_camera(str(video.rename(video.with_name(os.fsdecode(b"soir\xe9e.mp4"))))))) == 1


def test_a_video_that_is_cut_short_is_called_that(video):
    video.write_bytes(video.read_bytes()[:200])
    with pytest.raises(CameraError, match="is cut short"):
        open_camera(str(video))


def test_a_video_in_av1_is_called_that(shared):
    with pytest.raises(CameraError, match="AV1 codec"):
        open_camera(str(shared / "faults/av1.mp4"))
