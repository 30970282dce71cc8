// A box to type in. What is typed is committed by Enter, by leaving, and before any other edit, link or download.

import { make, put } from "../dom.js";
import { store } from "../store.js";

export class Box {
  #dirty = false;
  /** What was typed, and the value that it came to: another spelling of the value may stay. */
  #spelling = null;

  /** `edit(text)` gives the edit for the store, and `value()` the text to show. */
  constructor(control, edit, value, lines = 0) {
    Object.assign(this, { control, edit, value });
    this.input = make(lines ? "textarea" : "input", {
      ...(lines ? { rows: lines } : { type: "text" }),
      autocomplete: "off",
      spellcheck: false,
      oninput: () => (this.#dirty = true),
      onchange: () => this.#commit(),
      onkeydown: (event) => event.key === "Enter" && (!lines || event.ctrlKey || event.metaKey) && this.#commit(),
    });
    store.addEventListener("flush", () => this.#commit());
  }

  #commit() {
    if (!this.#dirty) return;
    this.#dirty = false;
    this.#spelling = { text: this.input.value };
    store.edit({ control: this.control, typed: this.input.value, ...this.edit(this.input.value) });
  }

  /** `behind` says that `value()` comes from a script run, which may not have heard of the edit yet. */
  draw(behind = false) {
    const refused = store.refusal(this.control);
    put(this.input, "aria-invalid", refused ? true : null);
    if (this.#dirty || store.waitsFor(this.control)) return;
    if (refused) this.#spelling = null;
    if (this.#spelling && !behind) this.#spelling.value ??= this.value();
    if ((this.#spelling?.value ?? this.value()) !== this.value()) this.#spelling = null;
    const text = refused?.edit.typed ?? this.#spelling?.text ?? this.value();
    if (this.input.value === text) return;
    const whole = this.input.selectionStart === 0 && this.input.selectionEnd === this.input.value.length;
    this.input.value = text;
    if (whole && document.activeElement === this.input) this.input.select();
  }
}
