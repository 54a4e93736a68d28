"""Adds the page to a box that is already showing its first screen, and the virtual table if it is wanted."""

import logging
import os
import sys
import tempfile
import time
import webbrowser
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

import click

from tableside_firmware.box.running import Running
from tableside_firmware.camera.client import CameraClient, open_phone
from tableside_firmware.web.bridge import Bridge
from tableside_firmware.web.server import Server, own_address

if TYPE_CHECKING:
    from tableside_firmware.sim.virtual.table import VirtualTable

log = logging.getLogger(__name__)


def open_page(stack: ExitStack, running: Running, home: Path, port: int, virtual_seed: int | None) -> Server:
    table = None if virtual_seed is None else _virtual_table(stack, virtual_seed)
    running.bridge = bridge = Bridge(running.box, running.picture, table)
    if table:
        from tableside_firmware.sim.virtual.camera import VirtualCamera

        camera_client = CameraClient(
            partial(VirtualCamera, table.scene_file), running.box.camera_request(), live=True
        )
        running.camera_client = stack.enter_context(closing(camera_client))
    if phone := running.box.context.start_up.phone:
        _await_phone(stack, running, bridge)
    bridge.photo = running.camera_client.photo if running.camera_client else None
    server = stack.enter_context(closing(Server(bridge, home, port, running.redraw.set)))
    if phone:
        _serve_phone(stack, server, bridge, home)
    if table:
        _invite(server.url)
    elif server.url:
        log.warning("Page: %s", server.url)
    return server


def _await_phone(stack: ExitStack, running: Running, bridge: Bridge) -> None:
    from multiprocessing.connection import Listener

    from tableside_firmware.camera.uploads import Uploads

    address = str(_scratch(stack) / "frames")
    bridge.uploads = Uploads()
    bridge.uploads.serve(stack.enter_context(Listener(address)))
    camera_client = CameraClient(partial(open_phone, address), running.box.camera_request(), live=True)
    running.camera_client = stack.enter_context(closing(camera_client))


def _serve_phone(stack: ExitStack, server: Server, bridge: Bridge, home: Path) -> None:
    from tableside_firmware.storage.certificate import certificate_in
    from tableside_firmware.web.secure import serve_securely

    assert bridge.uploads
    try:
        certificate = certificate_in(home, own_address(), _scratch(stack))
        bridge.uploads.port, stop = serve_securely(server.application(), certificate, server.port + 1)
    except OSError as error:
        raise click.ClickException(
            f"a phone cannot be the camera, as HTTPS cannot be served ({error})"
        ) from error
    stack.callback(stop)


def _scratch(stack: ExitStack) -> Path:
    return Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tableside-")))


def _virtual_table(stack: ExitStack, seed: int) -> "VirtualTable":
    from tableside_firmware.sim.virtual.table import VirtualTable

    return VirtualTable(_scratch(stack) / "scene", seed, time.monotonic)


def _invite(url: str) -> None:
    if not url:
        raise click.ClickException("the virtual table needs its page: let this program listen on 127.0.0.1")
    click.echo(f"The table is at {url} (Ctrl-C clears it away)")
    desktop = sys.platform == "darwin" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    if desktop and sys.stdout.isatty():
        Thread(target=webbrowser.open, args=(url,), daemon=True).start()
