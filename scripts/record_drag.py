"""Records a real drag in Chromium as the README's animation: `python -m scripts.record_drag`."""

import io

import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import Page

from .driving import ROOT, Server, chromium, grab, point_at, settle

FACE = "First die, face 6"
FRAME_MS = 70
CAUGHT_UP = """async () => {
  const { store } = await import("/lab/static/store.js");
  const slots = [...document.querySelectorAll(".lab")].map((it) => it.labSlot).filter((it) => it?.visible);
  while (slots.some((slot) => slot.stamp !== store.stamp)) await new Promise(requestAnimationFrame);
}"""


def _frame(page: Page, chance: float) -> Image.Image:
    """The page with the mouse held at this chance, which a screenshot does not show, so a ring marks it."""
    x, y = point_at(page, FACE, chance)
    page.mouse.move(x, y)
    page.evaluate(CAUGHT_UP)
    image = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    ImageDraw.Draw(image).ellipse((x - 14, y - 14, x + 14, y + 14), outline="#23252f", width=2)
    return image


def main() -> None:
    with Server() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 760})
        page.goto(server.url)
        settle(page)
        grab(page, FACE)
        frames = [_frame(page, chance) for chance in 1 / 6 + 0.3 * np.sin(np.linspace(0, np.pi, 44)) ** 2]
    palette = frames[len(frames) // 4].quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(ROOT / "docs" / "drag.gif", save_all=True, append_images=rest, duration=FRAME_MS, loop=0)


if __name__ == "__main__":
    main()
