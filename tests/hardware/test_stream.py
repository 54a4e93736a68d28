"""A stream from a webcam app, here an MJPEG server of the test's own."""

import base64
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import cv2
import numpy as np
import pytest

from tableside_hardware.camera import CameraError, open_camera
from tableside_hardware.camera.source import Interrupted, without_secrets

PASSWORD = "hunter2"


class App(BaseHTTPRequestHandler):
    """Each connection is a shade lighter than the last, and breaks after a second."""

    def do_GET(self):
        if (
            self.headers.get("Authorization")
            != f"Basic {base64.b64encode(f'me:{PASSWORD}'.encode()).decode()}"
        ):
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="camera"')
            return self.end_headers()
        self.server.shade += 60
        jpeg = cv2.imencode(".jpg", np.full((120, 160, 3), self.server.shade, np.uint8))[1].tobytes()
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        with suppress(OSError):
            for _ in range(20):
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                self.wfile.write(head.encode() + jpeg + b"\r\n")
                time.sleep(0.05)
        return None

    def log_message(self, *_):
        pass


@pytest.fixture
def host():
    with ThreadingHTTPServer(("127.0.0.1", 0), App) as server:
        server.shade = 0
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


def test_it_gives_frames_says_when_it_breaks_and_comes_back(host, capfd):
    seen = []
    with closing(open_camera(f"http://me:{PASSWORD}@{host}/video")) as camera:
        while 120 not in seen:
            try:
                seen.append(round(camera.capture().frame.mean(), -1))
            except Interrupted as error:
                seen.append(str(error))
    assert list(dict.fromkeys(seen)) == [60, f"the stream has stopped; trying http://{host} again", 120]
    assert PASSWORD not in camera.name + "".join(capfd.readouterr())


def test_a_wrong_password_is_refused_and_not_shown(host, capfd):
    with pytest.raises(CameraError, match="any password") as refusal:
        open_camera(f"http://me:letmein@{host}/video")
    assert "letmein" not in str(refusal.value) + "".join(capfd.readouterr())


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("rtsp://me:secret@cam.local:554/live", "rtsp://cam.local:554"),
        ("rtsp://me:se/cr@t#@cam.local/live", "rtsp://cam.local"),
        ("http://cam.local/video?user=me&pwd=secret", "http://cam.local"),
        ("rtsp://cam.local/user=me&password=secret", "rtsp://cam.local"),
        ("http://cam.local/video?pwd=se@cret", "http://…"),
        ("me:secret@cam.local/video", "cam.local"),
        ("throws/2.mp4", "throws/2.mp4"),
    ],
)
def test_only_the_host_of_an_address_is_ever_shown(address, shown):
    assert without_secrets(address) == shown
