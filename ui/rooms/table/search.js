// A search box that the ranking follows letter by letter.

import { follow, make } from "lab/dom.js";
import { store } from "lab/store.js";

export default class Search {
  constructor(element) {
    const oninput = () => (store.set(this.field, this.input.value), store.commitSoon());
    const placeholder = "Find: molly, martingale, across…";
    const onkeyup = ({ key }) => key === "ArrowDown" && document.querySelector(".ranks button")?.focus();
    const attributes = { type: "text", role: "searchbox", "aria-label": "Search bets and systems", placeholder };
    this.input = make("input", { ...attributes, oninput, onkeyup });
    element.append(make("div.row", {}, make("div.control.text.stretch", {}, this.input)));
    follow(store, "change", element, () => this.#draw());
  }

  update({ field, most }) {
    this.field = field;
    this.input.maxLength = most;
    this.#draw();
  }

  #draw() {
    if (this.field && this.input.value !== store.get(this.field)) this.input.value = store.get(this.field);
  }
}
