"""The same pages over HTTPS, without which a browser gives no page the camera."""

import socket
from collections.abc import Callable
from pathlib import Path
from threading import Thread
from typing import Any

from cheroot import wsgi
from cheroot.ssl.builtin import BuiltinSSLAdapter

from tableside_firmware.web.routes import MOST_BYTES
from tableside_firmware.web.server import EVERYWHERE, THREADS

QUIET_SECONDS = 10


class _Adapter(BuiltinSSLAdapter):
    """cheroot shakes hands in its one accepting thread, where a silent connection would stop the film."""

    def wrap(self, sock: socket.socket) -> tuple[Any, dict[str, str]]:
        wrapped = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return wrapped, {"wsgi.url_scheme": "https"}


class _Server(wsgi.Server):
    def error_log(self, *_: object, **__: object) -> None:
        """Every browser drops a connection or two at its warning."""


def serve_securely(app: Any, certificate: Path, port: int) -> tuple[int, Callable[[], None]]:
    """On that port, or else on any. Returns the port, and what stops it. Raises OSError."""
    try:
        server = _listening(app, certificate, port)
    except (OSError, OverflowError):
        server = _listening(app, certificate, 0)
    Thread(target=server.serve, name="secure page", daemon=True).start()
    return int(server.bind_addr[1]), server.stop


def _listening(app: Any, certificate: Path, port: int) -> _Server:
    server = _Server((EVERYWHERE, port), app, THREADS, "Tableside", timeout=QUIET_SECONDS, shutdown_timeout=1)
    server.ssl_adapter = _Adapter(str(certificate), str(certificate))
    server.max_request_header_size = MOST_BYTES
    server.prepare()
    return server
