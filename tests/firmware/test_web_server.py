"""The real server, on a free port, reached only by loopback."""

import socket
import subprocess
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import cv2
import numpy as np
import pytest

from tableside_firmware.screens.joining import JoinScreen
from tableside_firmware.web.routes import MOST_BYTES
from tableside_firmware.web.server import THREADS, Server
from tests.firmware.seat import TABLESIDE
from tests.waiting import until


@pytest.fixture
def server(site, home):
    site.switch_on()
    with closing(Server(site.bridge, home, 0, site.running.redraw.set)) as server:
        yield server


def send(server, method, path, **content):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request(method, path, **content)
    return connection


def status(server, method="GET", path="/", **content):
    with closing(send(server, method, path, **content)) as connection:
        return connection.getresponse().status


def test_it_listens_on_loopback_until_the_owner_turns_the_network_on(site, home, mocker):
    bound, create_server = [], socket.create_server

    def on_loopback(address):
        bound.append(address[0])
        return create_server(("127.0.0.1", address[1]))

    mocker.patch("socket.create_server", on_loopback)
    mocker.patch("tableside_firmware.web.server.own_address", return_value="192.168.1.20")
    with closing(Server(site.switch_on().bridge, home, 0, site.running.redraw.set)) as server:
        port = server.port
        site.press("up").choose("Settings").press("up").choose("Phones")
        assert (status(server), bound) == (200, ["127.0.0.1"])
        site.choose("Network").choose("Join a phone")
        until(lambda: isinstance(site.wait(0).box.screen(), JoinScreen))
        assert (status(server), bound) == (200, ["127.0.0.1", "0.0.0.0"])
        assert site.box.screen().address == f"192.168.1.20:{port}"
        site.press("back").choose("Network")
        until(lambda: bound[2:] == ["127.0.0.1"])


def test_a_busy_port_gives_way_to_a_free_one(server, site, home, caplog):
    with closing(Server(site.bridge, home, server.port, site.running.redraw.set)) as second:
        assert second.port != server.port
        assert status(second) == 200
    assert f"the page is on port {second.port}" in caplog.text


def test_a_large_request_is_refused_before_it_is_sent(server):
    assert status(server, "POST", "/api/answer", headers={"Content-Length": str(MOST_BYTES + 1)}) == 413


def test_slow_and_vanished_browsers_hold_up_neither_the_table_nor_the_others(server, site):
    with ExitStack() as browsers:
        for _ in range(THREADS):
            browsers.enter_context(closing(send(server, "POST", "/join", headers={"Content-Length": "9"})))
            browsers.enter_context(
                closing(send(server, "GET", f"/api/state?after={site.bridge.latest.version}"))
            )
        assert status(server) == 200
        assert site.press("ok ok").throw(3).steps[-1].dice == {"wave": [3]}


@pytest.mark.parametrize("address", ["10.0.0.2:80", "192.168.178.200:65535"])
def test_the_qr_code_can_be_read(address):
    canvas = JoinScreen(address, "012345").drawn()
    picture = np.kron(np.asarray(canvas.image.convert("L"))[:, :64], np.ones((6, 6), np.uint8))
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == f"HTTP://{address}/012345"
    assert canvas.clipped == []


@pytest.mark.slow
def test_a_box_with_no_browser_loads_neither_the_server_nor_the_virtual_table(home):
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr)); "
    command = [*TABLESIDE[:-1], report + TABLESIDE[-1], "play", "--camera", "none"]
    loaded = subprocess.run(
        command, input="q", capture_output=True, text=True, timeout=120, check=True
    ).stderr
    assert "tableside_firmware.web.server" in loaded.split()
    assert not {"flask", "waitress", "tableside_firmware.sim.virtual.table"} & set(loaded.split())
