// The reader's question: each plausible reading beside the others, with some of the user's own lines.

import { make, write } from "lab/dom.js";
import { store } from "lab/store.js";

function card({ title, outcome, rows, changes }) {
  const head = make("tr", {}, make("th", { scope: "col" }, "Your line"), make("th", { scope: "col" }, "Read as"));
  const lines = rows.map((cells) => make("tr", {}, ...cells.map((text) => make("td", { title: text }, text))));
  const table = make("table.figures.words", {}, make("thead", {}, head), make("tbody", {}, ...lines));
  const choose = make("button.control.button.primary", { onclick: () => store.change(changes) }, title);
  return make("div.card", {}, choose, make("p", {}, outcome), rows.length > 0 && table);
}

export default class Choices {
  constructor(element) {
    Object.assign(this, { cause: make("p.note.warning", { role: "alert" }), cards: make("div.cards") });
    element.append(this.cause, make("p.asking", {}, "Which is it? There is no verdict until you choose."), this.cards);
  }

  update({ cause, cards }) {
    write(this.cause, cause);
    this.cards.replaceChildren(...cards.map(card));
  }
}
