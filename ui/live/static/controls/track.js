// The track of a slider: a real range input, a coloured fill, and a tick.

import { make } from "../dom.js";
import { grip } from "../grip.js";
import { store } from "../store.js";

export class Track {
  /** `move(value)` is called in its turn among the edits. `restore()` puts the thumb back where it belongs. */
  constructor(attributes, move, restore) {
    this.input = make("input", { type: "range", role: "slider", ...attributes });
    this.fill = make("i");
    this.element = make("span.track", {}, this.fill, this.input);
    let withheld = null;
    const take = (value) => store.whenKnown(() => (move(value), store.commitSoon()));
    const undecided = grip(this.input, () => {
      if (withheld !== null) take(withheld);
      withheld = null;
    });
    this.input.addEventListener("pointerdown", () => (withheld = null), { capture: true });
    this.input.addEventListener("input", () => {
      if (!undecided()) return take(this.input.valueAsNumber);
      withheld = this.input.valueAsNumber;
      restore();
    });
    this.input.addEventListener("blur", () => store.moving || store.whenKnown(() => store.commit()));
  }

  /** Stretching the fill needs no layout. */
  show(value, share) {
    if (this.input.valueAsNumber !== value) this.input.value = value;
    if (share !== this.share) this.fill.style.transform = `scaleX(${(this.share = share)})`;
  }

  tick(share) {
    this.element.style.setProperty("--tick", share ?? -9);
  }
}
