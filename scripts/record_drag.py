"""Records real drags in Chromium as the README's animation: `python -m scripts.record_drag`."""

import io
from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import Page

from .driving import ROOT, Server, chromium, grab, point_at, settle

SCENES = [
    ("/?stage=dp", "First die, face 6"),
    ("/?stage=clocks", "First die, face 1"),
    ("/pass-line", "First die, face 5"),
]
FRAMES, FRAME_MS = 26, 100
CAUGHT_UP = """async () => {
  const { store } = await import("/lab/static/store.js");
  const figures = [...document.querySelectorAll("[data-figure]")].map((it) => it.labFigure).filter((it) => it.visible);
  while (figures.some((figure) => figure.drawn !== store.stamp)) await new Promise(requestAnimationFrame);
}"""


def _scene(page: Page, url: str, face: str) -> Iterator[Image.Image]:
    """A face goes up and back. A screenshot does not show the mouse, so a ring marks it."""
    page.goto(url)
    settle(page)
    grab(page, face)
    for chance in 1 / 6 + 0.45 * np.sin(np.linspace(0, np.pi, FRAMES)) ** 2:
        x, y = point_at(page, face, chance)
        page.mouse.move(x, y)
        page.evaluate(CAUGHT_UP)
        image = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        ImageDraw.Draw(image).ellipse((x - 14, y - 14, x + 14, y + 14), outline="#23252f", width=2)
        yield image
    page.mouse.up()


def main() -> None:
    with Server() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        frames = [frame for path, face in SCENES for frame in _scene(page, server.url + path, face)]
    samples = Image.fromarray(np.vstack([np.asarray(frame) for frame in frames[FRAMES // 4 :: FRAMES]]))
    palette = samples.quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(ROOT / "docs" / "drag.gif", save_all=True, append_images=rest, duration=FRAME_MS, loop=0)


if __name__ == "__main__":
    main()
