"""Serves the page from a thread of its own. Nothing that goes wrong here reaches the game."""

import fcntl
import logging
import os
import select
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import TYPE_CHECKING, Any

from tableside_firmware.web.bridge import Bridge
from tableside_firmware.web.forecast import Forecasts

if TYPE_CHECKING:
    from flask import Flask

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
THREADS = 12
"""More than may be waiting for news, so that a press always finds one."""
TURN_SECONDS, RETRY_SECONDS = 0.25, 30
_SIOCGIFADDR = 0x8915

log = logging.getLogger(__name__)


class Server:
    def __init__(self, bridge: Bridge, home: Path, port: int, redraw: Callable[[], None]) -> None:
        """It listens at once, on a free port if that one is busy, and loads the rest when a browser comes."""
        self.port, self._bridge, self._home, self._redraw = port, bridge, home, redraw
        self._application: Flask | None = None
        self._forecasts, self._stop = Forecasts(), Event()
        self._listener = self._listen()
        self.url = f"http://localhost:{self.port}" if self._listener else ""
        Thread(target=self._run, name="page", daemon=True).start()

    def close(self) -> None:
        self._stop.set()
        self._forecasts.close()

    def application(self) -> "Flask":
        from tableside_firmware.web.routes import application

        self._application = self._application or application(
            self._bridge, self._home, self._forecasts, self._redraw
        )
        return self._application

    @property
    def _host(self) -> str:
        return EVERYWHERE if self._bridge.latest.snapshot.settings.network else LOOPBACK

    def _listen(self) -> socket.socket | None:
        trouble = ""
        self._bound = self._host
        for port in (self.port, 0):
            try:
                listener = socket.create_server((self._bound, port))
            except OSError as error:
                trouble = f"port {self.port} cannot be used ({os.strerror(error.errno or 0)})"
            else:
                self.port = listener.getsockname()[1]
                if trouble:
                    log.warning("%s, so the page is on port %s", trouble, self.port)
                return listener
        log.warning("there is no page for browsers: %s", trouble)
        return None

    def _run(self) -> None:
        while self._listener:
            try:
                with self._listener as listener:
                    if self._await_browser(listener):
                        self._serve(listener)
            except Exception:
                log.exception("the page for browsers has broken down, and will be tried again")
                self._stop.wait(RETRY_SECONDS)
            self._bridge.pairing.address = ""
            self._listener = None if self._stop.is_set() else self._listen()

    @property
    def _wanted(self) -> bool:
        """Until the box is switched off, or its network access on or off."""
        return self._bound == self._host and not self._stop.is_set()

    def _await_browser(self, listener: socket.socket) -> bool:
        """Most boxes never see one, and are spared the server's memory."""
        while self._wanted:
            self._announce()
            if select.select([listener], [], [], TURN_SECONDS)[0]:
                return True
        return False

    def _serve(self, listener: socket.socket) -> None:
        from waitress import wasyncore
        from waitress.server import create_server

        from tableside_firmware.web.body_limits import Channel
        from tableside_firmware.web.routes import MOST_BYTES

        logging.getLogger("waitress").setLevel(logging.CRITICAL)  # it would report every dropped connection
        channels: dict[Any, Any] = {}
        server = create_server(
            self.application(),
            channels,
            sockets=[listener],
            threads=THREADS,
            max_request_body_size=MOST_BYTES,
            max_request_header_size=MOST_BYTES,
            channel_timeout=20,
            cleanup_interval=5,
            ident="Tableside",
        )
        server.channel_class = Channel  # type: ignore[union-attr]
        try:
            while self._wanted:
                self._announce()
                wasyncore.loop(TURN_SECONDS, use_poll=True, map=channels, count=1)
        finally:
            wasyncore.close_all(channels)
            self._bridge.touch()  # so that no thread is left waiting for news
            server.task_dispatcher.shutdown(timeout=1)

    def _announce(self) -> None:
        """Wi-Fi may come up long after the box does."""
        pairing = self._bridge.pairing
        if pairing.code and self._host != LOOPBACK:
            address = f"{name}:{self.port}" if (name := own_address()) else ""
            if address != pairing.address:
                pairing.address = address
                self._redraw()


def own_address() -> str:
    """On the home network, if there is one. Wi-Fi and cable come before bridges and tunnels."""
    if sys.platform != "linux":
        return f"{socket.gethostname().split('.')[0]}.local"
    names = sorted((name for _, name in socket.if_nameindex()), key=lambda name: name[0] not in "we")
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asker:
        for name in names:
            with suppress(OSError):
                found = fcntl.ioctl(asker, _SIOCGIFADDR, name.encode().ljust(40, b"\0"))
                if not (address := socket.inet_ntoa(found[20:24])).startswith("127."):
                    return address
    return ""
