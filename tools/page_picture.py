"""Plays on the virtual table until there is something to look at, and saves docs/browser.png.

python -m tools.page_picture
"""

import io
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image

from tools.browsing import Visitor, chromium, virtual_table

PICTURE = Path(__file__).parents[1] / "docs" / "browser.png"
SEED = "39"
LONGEST = 80


def worth_showing(state: Any) -> bool:
    enemies = sum(cube["space"].startswith("radar.") for cube in state["virtual"]["cubes"])
    return enemies > 1 and len(state["virtual"]["filled"]) > 1 and len(state["camera"]["dice"]) > 3


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        virtual_table(Path(home), "--seed", SEED) as url,
        chromium() as browser,
    ):
        visitor = Visitor(browser).visit(url)
        visitor.page.set_viewport_size({"width": 1480, "height": 936})
        for _ in range(LONGEST):
            visitor.throw() if visitor.state["virtual"]["hand"] else visitor.press("ok")
            if visitor.page.locator(".vacancy, .due").count():
                visitor.tap("#tidy")
                visitor.page.locator("#tabletop:not(:has(.vacancy, .due))").wait_for()
            visitor.until_the_sheet_is_read()
            if worth_showing(visitor.state):
                break
        else:
            raise SystemExit("nothing worth showing happened: try another seed")
        visitor.page.mouse.move(0, 0)
        for _ in range(2):  # the first may have been taken before the last cube was moved
            visitor.page.locator("#picture img").evaluate("(it) => new Promise((on) => (it.onload = on))")
        picture = Image.open(io.BytesIO(visitor.page.screenshot())).convert("RGB")
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
