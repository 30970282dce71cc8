// The language on one card.

import { make } from "lab/dom.js";

export default class Help {
  constructor(element) {
    this.element = element;
    element.classList.add("script-help");
  }

  update({ calls, python, example, advice }) {
    const entries = Object.entries(calls).flatMap(([call, words]) => [make("dt", {}, call), make("dd", {}, words)]);
    const parts = [make("dl", {}, ...entries), make("p", {}, python), make("pre", {}, example), make("p", {}, advice)];
    this.element.replaceChildren(...parts);
  }
}
