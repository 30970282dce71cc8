// The track of a slider: a real range input, with a fill, a thumb and a tick of our own.
// The input's own thumb is never shown, since moving it would lay the page out again.

import { make, redraw, rem } from "../dom.js";
import { grip } from "../grip.js";
import { theme } from "../palette.js";
import { store } from "../store.js";

export class Track {
  /** `move(value)` is called in its turn among the edits. `restore()` puts the input back where it belongs. */
  constructor(attributes, move, restore) {
    this.input = make("input", { type: "range", role: "slider", ...attributes });
    this.level = make("span.level");
    this.element = make("span.track", {}, this.level, this.input);
    let box = null;
    this.input.addEventListener("pointerdown", () => (box = this.#measure()), { capture: true });
    const gripped = grip(this.input, ({ clientX }) => {
      const { min, max } = this.input;
      this.input.value = +min + ((max - min) * (clientX - box.left)) / box.length;
      this.input.dispatchEvent(new Event("input", { bubbles: true }));
    });
    this.input.addEventListener("input", ({ isTrusted }) => {
      if (isTrusted && gripped()) return restore(); // some browsers move even a hidden thumb
      const value = this.input.valueAsNumber;
      store.whenKnown(() => (move(value), store.commitSoon()));
    });
    this.input.addEventListener("blur", () => store.moving || store.whenKnown(() => store.commit()));
  }

  /** Where the thumb's centre runs. */
  #measure() {
    const { left, width } = this.element.getBoundingClientRect();
    const style = getComputedStyle(this.element);
    const thumb = parseFloat(style.getPropertyValue("--thumb")) * rem();
    return { left: left + thumb / 2, length: width - thumb, thumb, rail: 0.35 * rem(), colour: style.color };
  }

  show(value, share) {
    if (this.input.valueAsNumber !== value) this.input.value = value;
    if (share === this.share) return;
    this.share = share;
    const apply = () => {
      this.box = null;
      this.level.style.setProperty("--share", share);
    };
    redraw(this.level, apply, (context, { y, height }) => {
      const box = (this.box ??= this.#measure());
      const [x, middle] = [box.left + share * box.length, y + height / 2];
      context.fillStyle = box.colour;
      context.fillRect(box.left, middle - box.rail / 2, x - box.left, box.rail);
      for (const [fill, radius] of [
        [theme.colours.paper, box.thumb / 2],
        [box.colour, box.thumb / 2 - 2],
      ]) {
        context.fillStyle = fill;
        context.beginPath();
        context.arc(x, middle, radius, 0, 2 * Math.PI);
        context.fill();
      }
    });
  }

  tick(share) {
    this.element.style.setProperty("--tick", share ?? -9);
  }
}
