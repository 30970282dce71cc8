// One tap a throw, with the first die by row. Each tap is in the address before the server has heard of it.

import { follow, make, write } from "lab/dom.js";
import { pipsOf } from "lab/pen.js";
import { alerts } from "lab/row.js";
import { download } from "lab/saving.js";
import { store } from "lab/store.js";

const FACES = [1, 2, 3, 4, 5, 6];
const MOVES = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -6, ArrowDown: 6 };

function pips(first, second) {
  const picture = d3.create("svg").attr("viewBox", "0 0 2.1 1").attr("aria-hidden", true);
  for (const [spots, left, die] of [
    [first, 0, "first"],
    [second, 1.1, "second"],
  ]) {
    picture.append("rect").attr("class", die).attr("x", left).attr("width", 1).attr("height", 1).attr("rx", 0.2);
    for (const [x, y] of pipsOf(spots))
      picture
        .append("circle")
        .attr("cx", left + x)
        .attr("cy", y)
        .attr("r", 0.1);
  }
  return picture.node();
}

const retap = (change) => store.change(() => ({ tapped: change(store.get("tapped")), log: "taps" }));

export default class Pad {
  constructor(element) {
    const key = ([first, second], at) => {
      const onclick = () => retap((taps) => `${taps}${first}${second}`);
      const label = `First die ${first}, second die ${second}`;
      return make("button", { "aria-label": label, tabindex: at ? -1 : 0, onclick }, pips(first, second));
    };
    this.keys = d3.cross(FACES, FACES).map(key);
    const group = { role: "group", "aria-label": "Tap each throw", onkeydown: (event) => this.#move(event) };
    const refusals = make("div");
    const save = async () => alerts(refusals, [await download(this.file)].filter(Boolean));
    const undo = make("button.control.button", { onclick: () => retap((taps) => taps.slice(0, -2)) }, "Undo");
    const buttons = make("div.row", {}, undo, make("button.control.button", { onclick: save }, "Download the rolls"));
    this.status = make("p.tapped", { role: "status" });
    element.append(make("div.pad", group, ...this.keys), this.status, buttons, refusals);
    follow(store, "change", element, () => this.#draw());
  }

  update({ file }) {
    this.file = file;
    this.#draw();
  }

  #move(event) {
    const next = this.keys[this.keys.indexOf(event.target) + MOVES[event.key]];
    if (!next) return;
    event.preventDefault();
    for (const key of this.keys) key.tabIndex = key === next ? 0 : -1;
    next.focus();
  }

  #draw() {
    const throws = store.get("tapped").match(/../g) ?? [];
    const latest = throws.slice(-6).map(([first, second]) => `${first}-${second}`);
    const ending = latest.length ? `, ending ${latest.join(" ")}` : "";
    write(this.status, `${throws.length.toLocaleString("en")} tapped${ending}`);
  }
}
