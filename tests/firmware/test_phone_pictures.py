"""Whose pictures the box takes, within what limits, and its certificate."""

import ssl
from datetime import timedelta
from io import BytesIO
from itertools import chain

import cv2
import pytest
from cryptography import x509
from PIL import Image

from tableside_firmware.camera import uploads as limits
from tableside_firmware.camera.uploads import Refused, Upload, Uploads
from tableside_firmware.inputs import CameraNews, Order
from tableside_firmware.storage import certificate
from tableside_rules.game import RulesError
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable
from tests.firmware.browser import PHONE, Browser
from tests.firmware.rig import SET_UP
from tests.firmware.seat import Seat
from tests.rules.positions import enemy, position


def jpeg(size=(320, 240), kind="JPEG"):
    Image.new("RGB", size).save(packed := BytesIO(), kind)
    return packed.getvalue()


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


class TestUploads:
    @pytest.fixture
    def uploads(self, monkeypatch):
        monkeypatch.setattr(limits, "SILENT_SECONDS", 0)
        self.clock = Clock()
        return Uploads(self.clock)

    def test_a_late_or_older_frame_is_dropped(self, uploads):
        def arrives(taken, at):
            self.clock.now = at
            return uploads.add(Upload(jpeg(), taken, "a"))

        assert [arrives(50, 0), arrives(50.1, 2), arrives(50.05, 2), arrives(52, 2.1)] == [
            True,
            False,
            False,
            True,
        ]
        assert (uploads.take().seconds, uploads.take()) == (52, limits.SILENT)

    def test_one_phone_at_a_time_until_it_has_gone(self, uploads):
        uploads.admit("one")
        with pytest.raises(Refused, match="another phone"):
            uploads.admit("other")
        self.clock.now += limits.HELD_SECONDS
        uploads.admit("other")

    def test_the_rate_is_limited(self, uploads):
        for _ in range(limits.MOST_A_SECOND):
            uploads.admit("one")
        with pytest.raises(Refused, match="a second"):
            uploads.admit("one")

    @pytest.mark.parametrize(
        ("picture", "status"),
        [(jpeg((3000, 2000)), 413), (jpeg((8, 8)), 413), (jpeg(kind="PNG"), 415), (b"", 415)],
        ids=["large", "tiny", "png", "empty"],
    )
    def test_anything_else_is_refused_by_its_header(self, uploads, picture, status):
        with pytest.raises(Refused) as refusal:
            uploads.add(Upload(picture, 0, "a"))
        assert refusal.value.status == status


class TestRoutes:
    @pytest.fixture
    def phone(self, site):
        site.switch_on(SET_UP + "network = true\n").bridge.uploads = Uploads()
        return Browser(site, **PHONE, scheme="https")

    def joined(self, phone):
        phone.site.bridge.pairing.invite()
        assert phone.join(phone.site.bridge.pairing.code).location == "/camera"
        return phone

    def frame(self, phone, picture=None, query="seconds=1&run=a"):
        return phone.request("POST", f"/api/phone/frame?{query}", data=picture or jpeg())

    def test_only_a_joined_phone_may_film(self, phone, site):
        assert self.frame(phone).status_code == self.frame(Browser(site, scheme="https")).status_code == 401
        assert self.frame(self.joined(phone)).json == {"late": False}
        assert site.bridge.uploads.take().jpeg == jpeg()

    def test_not_over_plain_http_nor_too_much_nor_with_no_time(self, phone, site):
        assert self.frame(self.joined(Browser(site, **PHONE))).status_code == 403
        assert self.frame(self.joined(phone), b"x" * (limits.FRAME_BYTES + 1)).status_code == 413
        assert self.frame(phone, query="seconds=nan").status_code == 400

    def test_a_photograph_is_read_and_nothing_is_kept(self, site):
        table = SimulatedTable(FIRST_TEST_SEED)
        *_, (frame, _) = chain(table.wait(0.1), table.throw([(2, "red"), (6, "white")]))
        files = set(site.switch_on().home.rglob("*"))
        reply = (
            Browser(site)
            .request("POST", "/api/photograph", data=cv2.imencode(".jpg", frame)[1].tobytes())
            .json
        )
        assert (sorted(it["value"] for it in reply["dice"]), reply["played"]) == ([2, 6], False)
        assert set(site.home.rglob("*")) == files
        assert Browser(site, **PHONE).request("POST", "/api/photograph", data=jpeg()).status_code == 403


class TestPhotographedThrow:
    def order(self, *values, doubt=None):
        dice = [{"value": value, "colour": "white", "doubt": doubt, "sides": None} for value in values]
        return Order({"photographed": dice, "sure": not doubt})

    def test_it_answers_a_roll_that_the_box_would_have_made(self):
        seat = Seat(position(enemy("T", "3M")), camera=False).choose("Single Launch")
        seat.box.handle(self.order(6, 5))
        assert (seat.state.enemy("T").damage, seat.timeline.steps[2].thrown) == (2, True)

    def test_a_doubt_brings_the_usual_question(self):
        seat = Seat(position(enemy("T", "3M")), camera=False).choose("Single Launch")
        seat.box.handle(self.order(6, 5, doubt="unclear"))
        assert seat.screen.caption == "Not sure of a die"

    def test_it_is_refused_when_no_throw_is_needed_or_it_is_no_reading(self):
        with pytest.raises(RulesError, match="no throw is needed"):
            Seat(position(enemy("T", "3M"))).box.check(self.order(6))
        with pytest.raises(RulesError, match="not a reading"):
            Seat().box.check(self.order(7))


def test_the_code_is_shown_until_pictures_come_and_the_camera_is_then_set_up(rig):
    rig.switch_on("", camera=None, source="phone").box.context.files.pairing.address = "192.168.1.20:8421"
    assert "http://192.168.1.20:8421/" in rig.box.picture().info["text"][-1][0]
    rig.box.handle(CameraNews(True, words="a phone"))
    assert "Aim the camera" in str(rig.wait(0.1).box.screen().drawn().words)
    assert "network = true" not in (rig.home / "settings.toml").read_text()


def test_the_certificate_suits_apple_is_private_and_is_kept_until_it_is_no_good(tmp_path):
    path = certificate.certificate_in(tmp_path, "192.168.1.20", tmp_path)
    made = x509.load_pem_x509_certificate(first := path.read_bytes())
    assert made.not_valid_after_utc - made.not_valid_before_utc < timedelta(days=825)
    assert "192.168.1.20" in str(made.extensions.get_extension_for_class(x509.SubjectAlternativeName))
    assert made.extensions.get_extension_for_class(x509.ExtendedKeyUsage)
    assert (path.stat().st_mode & 0o077, certificate.certificate_in(tmp_path, "", tmp_path).read_bytes()) == (
        0,
        first,
    )
    path.write_bytes(first[:700])
    ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(
        certificate.certificate_in(tmp_path, "", tmp_path)
    )
