// The endings of a par sheet, with a box for each pay, and beneath them the edge that the pays make.

import { Box } from "lab/controls/box.js";
import { follow, keep, make, put, write } from "lab/dom.js";
import { alerts, reason } from "lab/row.js";
import { store } from "lab/store.js";

function fillCell(element, { text, tone }) {
  put(element, "class", tone || null);
  write(element, text);
}

/** A box lasts as long as its pay does, so that what is typed in it stays. */
class Pays {
  #boxes = new Map();
  shown = [];

  box({ action, game }, pay, heading) {
    const id = `pay ${game} ${pay.name}`;
    if (!this.#boxes.has(id)) {
      const box = new Box(
        id,
        (typed) => ({ action, arguments: [game, pay.name, typed] }),
        () => box.text,
      );
      this.#boxes.set(id, box);
    }
    const box = Object.assign(this.#boxes.get(id), { text: pay.text });
    put(box.input, "aria-label", `Pay on ${heading}`);
    this.shown.push(box);
    return box.input;
  }
}

export default {
  build(element) {
    const [sentence, note, refusals] = [make("p.sentence"), make("p.quiet"), make("div")];
    const [groups, head, body] = [[1, 2].map(() => make("th", { scope: "colgroup", colspan: 3 })), [], make("tbody")];
    const corner = ["Ending", "Pays"].map((text) => make("th", { scope: "col", rowspan: 2 }, text));
    for (let at = 0; at < 6; at += 1) head.push(make("th", { scope: "col" }));
    const foot = [make("th", { scope: "row", colspan: 2 }), make("td", { colspan: 3 }), make("td", { colspan: 3 })];
    const table = make(
      "table.figures.tiers",
      {},
      make("thead", {}, make("tr", {}, ...corner, ...groups), make("tr", {}, ...head)),
      body,
      make("tfoot", {}, make("tr", {}, ...foot)),
    );
    const scrolls = make("div.scrolls", { tabindex: 0, role: "group", "aria-label": "Endings and their pays" }, table);
    element.append(sentence, scrolls, refusals, note);

    const pays = new Pays();
    let drawn = -1;
    const drawBoxes = () => {
      if (store.moving) return;
      for (const box of pays.shown) box.draw(drawn !== store.stamp);
      alerts(refusals, pays.shown.map((box) => reason(box.control)).filter(Boolean));
    };
    follow(store, "change", element, drawBoxes);

    const buildRow = () => {
      const paid = make("td.pays", {}, make("span.control"), make("span"));
      return make("tr", {}, make("th", { scope: "row" }), paid, ...head.map(() => make("td")));
    };
    return (numbers) => {
      const focused = document.activeElement;
      write(sentence, numbers.sentence);
      write(note, numbers.note);
      groups.forEach((group, at) => write(group, numbers.dice[at]));
      head.forEach((cell, at) => write(cell, numbers.measures[at % 3]));
      pays.shown = [];
      keep(body, numbers.rows, buildRow, ({ children: [name, paid, ...cells] }, [heading, cash, ...rest], at) => {
        const pay = numbers.edit.boxes[at];
        const [holder, words] = paid.children;
        const input = pay ? pays.box(numbers.edit, pay, heading) : null;
        if (holder.firstChild !== input) holder.replaceChildren(...(input ? [input] : []));
        write(name, heading);
        write(words, !pay ? cash.text : pay.net ? (pay.text.includes(":") ? "" : "to 1") : `(net ${cash.text})`);
        cells.forEach((cell, column) => fillCell(cell, rest[column]));
        for (const at of [2, 5]) put(cells[at], "style", `background-size:${Math.round(100 * rest[at].value)}% 70%`);
      });
      write(foot[0], numbers.edges[0]);
      for (const at of [1, 2]) fillCell(foot[at], numbers.edges[at]);
      if (focused !== document.activeElement && element.contains(focused)) focused.focus();
      drawn = element.closest("figure").labFigure.stamp;
      drawBoxes();
    };
  },
};
