"""Who is answered: this computer, and phones that have joined. No other site, and no borrowed name."""

import base64
import hashlib
import ipaddress
import re
import socket
from collections.abc import Callable
from importlib.resources import files

from flask import Flask, Response, abort, redirect, request
from markupsafe import escape
from werkzeug.wrappers import Response as AnyResponse

from tableside_firmware.storage.pairing import DIGITS, WrongCode
from tableside_firmware.web.bridge import Bridge

COOKIE = "tableside"
COOKIE_SECONDS = 365 * 24 * 3600
POLICY = (
    "default-src 'none'; script-src {script}; style-src {style}; img-src 'self' blob:; font-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
HEADERS = {
    "Content-Security-Policy": POLICY.format(script="'self'", style="'self'"),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_JOIN_PAGE = files(__package__).joinpath("join.html").read_text(encoding="utf-8")


def guard(app: Flask, bridge: Bridge, joined: Callable[[], None]) -> None:
    def first_page() -> str:
        return "/camera" if bridge.uploads and not bridge.uploads.in_use else "/"

    @app.before_request
    def admit() -> Response | None:
        host = request.headers.get("Host", "").lower()
        name = found[1] or found[2] if (found := _HOST.fullmatch(host)) else ""
        local = _is_loopback(name) and _is_loopback(request.remote_addr or "")
        if not local and not (bridge.latest.snapshot.settings.network and _is_ours(name)):
            abort(403, "this box does not answer to that name, or its network access is off")
        # Only a program sends no Origin with a POST, and it has no need to make one up to ask for a roll.
        origin, exempt = (
            request.headers.get("Origin"),
            request.method in ("GET", "HEAD") or request.endpoint == "rolls.ask",
        )
        front_door = request.endpoint in ("index", "camera", "invited", "join_again")
        embedded = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and not front_door
        if embedded or (origin != f"{request.scheme}://{host}" and not (origin is None and exempt)):
            abort(403, "only the box's own page may ask for that")
        if local or request.endpoint == "join" or bridge.pairing.knows(request.cookies.get(COOKIE, "")):
            return None
        if not front_door:
            abort(401, "join this phone first")
        return _join_page("", 401)

    @app.after_request
    def confine(response: Response) -> Response:
        for header, value in HEADERS.items():
            response.headers.setdefault(header, value)
        return response

    @app.get(f"/<int(fixed_digits={DIGITS}):_code>")
    def invited(_code: int) -> AnyResponse:
        """The QR code's address. A phone that has not joined gets the form, which reads the code from it."""
        if bridge.uploads and not bridge.pairing.knows(request.cookies.get(COOKIE, "")):
            return _join_page("", 401)  # this computer too, if it is to film
        return redirect(first_page())

    @app.get("/join")
    def join_again() -> AnyResponse:
        """The address that a wrong code leaves in the browser."""
        return redirect("/")

    @app.post("/join")
    def join() -> AnyResponse:
        if bridge.pairing.knows(request.cookies.get(COOKIE, "")):
            return redirect(first_page(), 303)
        try:
            key = bridge.pairing.join(request.form.get("code", ""), request.remote_addr or "")
        except WrongCode as wrong:
            if not wrong.wait:
                return _join_page("That is not the code on the box's screen.", 403)
            response = _join_page(
                f"Too many wrong codes. Wait {wrong.wait} s, or ask the box for a new one.", 429
            )
            response.headers["Retry-After"] = wrong.wait
            return response
        joined()
        welcome = redirect(first_page(), 303)
        welcome.set_cookie(COOKIE, key, COOKIE_SECONDS, httponly=True, samesite="Strict")
        return welcome


def _join_page(message: str, status: int) -> Response:
    """It stands alone, since nothing else is served before joining."""
    inline = {tag: _JOIN_PAGE.split(f"<{tag}>")[1].split(f"</{tag}>")[0] for tag in ("script", "style")}
    hashes = {
        tag: base64.b64encode(hashlib.sha256(it.encode()).digest()).decode() for tag, it in inline.items()
    }
    policy = POLICY.format_map({tag: f"'sha256-{it}'" for tag, it in hashes.items()})
    return Response(
        _JOIN_PAGE.replace("{message}", escape(message)), status, {"Content-Security-Policy": policy}
    )


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    return name == "localhost" or bool((address := _address(name)) and address.is_loopback)


def _is_ours(name: str) -> bool:
    """Another site can point a name of its own at the box, but not a bare address or the box's own name."""
    own = socket.gethostname().lower().split(".")[0]
    return bool(_address(name)) or name in (own, f"{own}.local")
