import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

from tableside_hardware.camera import CameraError, PictureError, load_picture, open_camera


@pytest.fixture
def clean():
    """Blue, green, red; no two corners alike, so that any turn or flip shows."""
    frame = np.full((48, 64, 3), 200, np.uint8)
    frame[:16, :16] = (0, 0, 255)
    frame[:16, -32:] = (0, 160, 0)
    frame[-16:, :16] = (255, 0, 0)
    return frame


def as_pillow(frame):
    return Image.fromarray(frame[..., ::-1].copy())


def refusal(path):
    with pytest.raises(PictureError) as caught:
        load_picture(path)
    message = str(caught.value)
    assert path.name in message
    assert "\n" not in message
    return message


@pytest.mark.parametrize("name", ["a.png", "a.bmp", "a.tiff", "mes dés (1).PNG"])
def test_a_lossless_picture_comes_back_exactly(tmp_path, clean, name):
    as_pillow(clean).save(tmp_path / name)
    frame = load_picture(tmp_path / name)
    assert frame.dtype == np.uint8
    assert frame.flags.writeable
    assert np.array_equal(frame, clean)


def test_the_content_counts_and_not_the_name(tmp_path, clean):
    as_pillow(clean).save(tmp_path / "really a png.JPG", "PNG")
    assert np.array_equal(load_picture(tmp_path / "really a png.JPG"), clean)


STORED_AS = {
    2: np.fliplr,
    3: lambda frame: np.rot90(frame, 2),
    4: np.flipud,
    5: lambda frame: frame.transpose(1, 0, 2),
    6: np.rot90,
    7: lambda frame: np.rot90(frame, 2).transpose(1, 0, 2),
    8: lambda frame: np.rot90(frame, -1),
}


@pytest.mark.parametrize("orientation", STORED_AS)
def test_an_exif_rotation_is_undone(tmp_path, clean, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    as_pillow(STORED_AS[orientation](clean)).save(tmp_path / "a.jpg", exif=exif, quality=95, subsampling=0)
    assert cv2.absdiff(load_picture(tmp_path / "a.jpg"), clean).max() < 8


def test_clear_pixels_are_white_and_the_rest_unchanged(tmp_path, clean):
    with_alpha = cv2.cvtColor(clean, cv2.COLOR_BGR2BGRA)
    with_alpha[20:30, 20:30] = 0
    cv2.imwrite(str(tmp_path / "a.png"), with_alpha)
    clean[20:30, 20:30] = 255
    assert np.array_equal(load_picture(tmp_path / "a.png"), clean)


def test_sixteen_bit_colour(tmp_path, clean):
    cv2.imwrite(str(tmp_path / "a.png"), clean.astype(np.uint16) * 257)
    assert np.array_equal(load_picture(tmp_path / "a.png"), clean)


@pytest.mark.parametrize(("depth", "scale"), [(np.uint8, 1), (np.uint16, 257)])
def test_greyscale(tmp_path, clean, depth, scale):
    grey = cv2.cvtColor(clean, cv2.COLOR_BGR2GRAY)
    cv2.imwrite(str(tmp_path / "a.png"), grey.astype(depth) * scale)
    assert np.array_equal(load_picture(tmp_path / "a.png"), np.dstack([grey] * 3))


@pytest.mark.parametrize(("mode", "name"), [("P", "a.png"), ("CMYK", "a.jpg")])
def test_palette_and_print_colours(tmp_path, clean, mode, name):
    as_pillow(clean).convert(mode, palette=Image.Palette.ADAPTIVE).save(tmp_path / name, quality=95)
    assert cv2.absdiff(load_picture(tmp_path / name), clean).max() < 8


@pytest.mark.slow
def test_a_48_megapixel_photo_keeps_its_size(tmp_path):
    Image.new("L", (8064, 6048), 90).save(tmp_path / "IMG_0001.JPG")
    assert load_picture(tmp_path / "IMG_0001.JPG").shape == (6048, 8064, 3)


@pytest.mark.parametrize("side", [9000, 10000, 60000])
def test_an_oversized_picture_is_refused_from_its_header(tmp_path, side, recwarn):
    Image.new("L", (1, 1)).save(tmp_path / "a.png")
    data = (tmp_path / "a.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    (tmp_path / "a.png").write_bytes(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
    assert "over the limit of 80 megapixels" in refusal(tmp_path / "a.png")
    assert not recwarn


@pytest.mark.parametrize("name", ["a.jpg", "a.png"])
@pytest.mark.parametrize("kept", [0.002, 0.05, 0.5, 0.95])
def test_a_truncated_file(tmp_path, name, kept):
    path = tmp_path / name
    as_pillow(np.random.default_rng(1).integers(0, 255, (90, 90, 3), np.uint8)).save(path)
    data = path.read_bytes()
    path.write_bytes(data[: int(len(data) * kept)])
    assert "truncated" in refusal(path)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.heic", b"\0\0\0\x18ftypheic" + bytes(99), "HEIC"),
        ("renamed.jpg", b"\0\0\0\x18ftypmif1" + bytes(99), "HEIC"),
        ("notes.jpg", b"dice: 4, 5, 6", "not an image"),
        ("a.png", b"", "empty"),
    ],
)
def test_a_file_that_is_no_picture(tmp_path, mocker, name, content, cause):
    mocker.patch.dict("sys.modules", pillow_heif=None)
    (tmp_path / name).write_bytes(content)
    assert cause in refusal(tmp_path / name).removeprefix(str(tmp_path / name))


def test_a_folder_and_a_missing_file(tmp_path):
    assert "is a folder" in refusal(tmp_path)
    assert "does not exist" in refusal(tmp_path / "gone.jpg")


def test_one_except_clause_serves_for_cameras_and_pictures(tmp_path):
    with pytest.raises(CameraError):
        load_picture(tmp_path / "gone.jpg")


def test_an_iphones_photo(tmp_path, clean):
    pytest.importorskip("pillow_heif").from_pillow(as_pillow(clean)).save(
        path := tmp_path / "IMG_1.HEIC", quality=95
    )
    assert cv2.absdiff(load_picture(path), clean).mean() < 4
    assert open_camera(str(tmp_path)).capture().frame.shape == clean.shape
    path.write_bytes(path.read_bytes()[:-60])
    assert "truncated" in refusal(path)


@pytest.mark.parametrize(
    ("kind", "white"), [(np.float32, 1), (np.float32, 255), (np.int32, 255), (np.int32, 65535)]
)
def test_grey_of_32_bits_is_scaled_to_its_white(tmp_path, clean, kind, white):
    Image.fromarray((clean[..., 0] / 255 * white).astype(kind)).save(tmp_path / "deep.tif")
    assert cv2.absdiff(load_picture(tmp_path / "deep.tif")[..., 0], clean[..., 0]).max() <= 1
