"""Runs inside the guest, and plays through the page's own requests. It prints each thing that the page shows.

player.py look | camera | play PRESSES | play-when-told PRESSES | shut-down
"""

import json
import struct
import sys
import time
from http.client import HTTPConnection
from pathlib import Path

HOST = "127.0.0.1:8421"
HOME = Path("/var/lib/tableside")
PATIENCE = 900


def fetch(path: str, body: dict | None = None) -> tuple[int, bytes]:
    connection = HTTPConnection(HOST, timeout=PATIENCE)
    headers = {"Origin": f"http://{HOST}", "Content-Type": "application/json"}
    connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
    response = connection.getresponse()
    return response.status, response.read()


def awaited(path: str) -> bytes:
    for _ in range(PATIENCE):
        try:
            status, content = fetch(path)
        except ConnectionError:
            status = 0
        if status == 200:
            return content
        time.sleep(1)
    sys.exit(f"{path} never came")


def look() -> dict:
    state = json.loads(awaited("/api/state"))
    saves = list(HOME.glob("games/*.sqlite"))
    steps = [[step["name"], [die["value"] for die in step["dice"]]] for step in state["log"]]
    print(json.dumps({"game": len(saves), "steps": steps, "words": state["oled"]["words"]}), flush=True)
    return state


def press(state: dict, key: str) -> dict:
    fetch("/api/answer", {"prompt": state["prompt"], "press": key})
    return look()


def main(job: str, presses: str = "0") -> None:
    state = look()
    if job == "camera":
        jpeg = awaited("/api/camera.jpg")
        size = struct.unpack_from(">HH", jpeg, jpeg.index(b"\xff\xc0") + 5)[::-1]
        print(json.dumps({"page": b"Tableside" in awaited("/"), "size": size}))
    elif job.startswith("play"):
        if job == "play-when-told":
            input()
            (HOME / "unsynced").write_text("a cut should lose this")
        for number in range(1, int(presses) + 1):
            state = press(state, "ok" if number % 7 else "down")  # OK alone may walk up and down for ever
    elif job == "shut-down":
        for key in ("hold-ok", "up", "ok", "ok"):
            state = press(state, key)


if __name__ == "__main__":
    main(*sys.argv[1:])
