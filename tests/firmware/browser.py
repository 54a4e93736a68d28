"""The page's requests with no browser and no socket, made of the whole box on its rig."""

from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

from tableside_firmware.cli.parts import Parts
from tableside_firmware.sim.virtual.table import VirtualTable
from tableside_firmware.web.bridge import Bridge
from tableside_firmware.web.forecast import Forecasts
from tableside_firmware.web.routes import application
from tests.firmware.rig import SET_UP, Rig
from tests.waiting import until

PHONE = {"host": "192.168.1.20:8421", "address": "192.168.1.7"}


class Site(Rig):
    """Its buttons are not on pins, which take long to put away."""

    def __init__(self, home):
        super().__init__(home)
        self.has_pins, self._keys, self.forecasts = False, [], Forecasts()
        self._bench.enter_context(patch.object(Parts, "pressed", lambda _: self._keys))
        self._bench.enter_context(patch.object(Parts, "no_buttons", ""))
        self._bench.callback(self.forecasts.close)

    def switch_on(self, settings=SET_UP, virtual=False, **options):
        super().switch_on(settings, camera=None if virtual else True, virtual=virtual, **options)
        table = VirtualTable(self.home / "scene", 0, lambda: self.now) if virtual else None
        self.bridge = self.running.bridge = Bridge(self.box, self.running.picture, table)
        self.app = application(self.bridge, self.home, self.forecasts, self.running.redraw.set)
        return self

    def press(self, keys):
        self._keys = keys.split()
        self.wait(0.1)
        self._keys = []
        return self


class Browser:
    def __init__(self, site, host="localhost:8421", address="127.0.0.1", scheme="http"):
        self.site, self._client = site, site.app.test_client()
        self._origin, self._address = f"{scheme}://{host}", address

    def request(self, method, path, headers=None, **content):
        """It sends an Origin where a browser would. A header that is None is left out."""
        headers = {"Origin": None if method == "GET" else self._origin} | (headers or {})
        return self._client.open(
            path,
            method=method,
            base_url=self._origin,
            headers={name: value for name, value in headers.items() if value is not None},
            environ_base={"REMOTE_ADDR": self._address},
            buffered=True,
            **content,
        )

    def get(self, path, headers=None):
        return self.request("GET", path, headers)

    def post(self, path, content, headers=None):
        """The loop turns meanwhile."""
        with ThreadPoolExecutor(1) as thread:
            reply = thread.submit(self.request, "POST", f"/api/{path}", headers, json=content)
            until(reply.done, lambda: self.site.wait(0))
        return reply.result()

    def join(self, code):
        return self.request("POST", "/join", data={"code": code})

    @property
    def state(self):
        return self.get("/api/state").json

    def press(self, key, prompt=None):
        return self.post("answer", {"prompt": prompt or self.state["prompt"], "press": key})

    def order(self, **details):
        return self.post("answer", {"prompt": self.state["prompt"], "order": details})

    def start(self, game="paper-mech", **build):
        assert self.order(start=game, build=build).status_code == 200
        return self
