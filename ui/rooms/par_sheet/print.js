// A button that prints the par sheet alone, whichever view is open.

import { print } from "lab/bar.js";
import { make } from "lab/dom.js";
import { pause } from "lab/server.js";
import { store } from "lab/store.js";

export default class PrintSheet {
  constructor(element) {
    const button = make("button.control.button", { onclick: () => this.#print() }, "Print the sheet");
    element.append(make("div.row", {}, button));
  }

  /** `changes` open the view that holds nothing but the sheet. */
  update({ changes }) {
    this.changes = changes;
  }

  async #print() {
    await store.edit({ changes: this.changes });
    while (document.body.hasAttribute("data-lab-ahead")) await pause(50);
    await print(true);
  }
}
