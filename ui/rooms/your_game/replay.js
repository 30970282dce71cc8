// One game, replayed a line at a time. The engine has already played it.

import { keep, make, put, reducedMotion, write } from "lab/dom.js";
import { pipsOf } from "lab/pen.js";
import { store } from "lab/store.js";
import { tell } from "./news.js";

const SLOWEST_MS = 550;
const FASTEST_MS = 40;
const WHOLE_MS = 25_000; // a long game speeds up, to take about this long

function fillDie(die, [face, colour]) {
  const pips = colour && pipsOf(face);
  put(die, "style", `--die:var(--${colour ?? "ink"})`);
  put(die, "aria-label", face);
  const dots = (pips || []).map(([x, y]) => make("i", { style: `left:${100 * x}%;top:${100 * y}%` }));
  die.replaceChildren(...(pips ? dots : [`${face}`]));
}

class Replay {
  at = 0;
  #timer = null;
  #playsNext = false;

  constructor(element) {
    const button = (label, onclick) => make("button.control.button", { onclick }, label);
    this.toggle = button("Play", () => (this.#timer ? this.#go(this.at) : this.#play()));
    this.toggle.classList.add("primary");
    const buttons = [
      this.toggle,
      button("Next line", () => this.#go(this.at + 1)),
      button("To the end", () => this.#go(Infinity)),
      button("Another game", () => this.#another()),
    ];
    [this.dice, this.news] = [make("div.dice"), make("p.news", { role: "status" })];
    [this.tally, this.variables] = [make("p.note"), make("dl.variables")];
    const parts = [make("div.row", {}, ...buttons), this.dice, this.news, this.tally, this.variables];
    this.element = element.appendChild(make("div.script-replay", {}, ...parts));
    new IntersectionObserver(() => this.numbers && this.#show()).observe(this.element);
  }

  fill(numbers) {
    const same = numbers.key === this.numbers?.key;
    this.numbers = numbers;
    if (same) return this.#show();
    this.#go(0);
    if (this.#playsNext) this.#play();
    this.#playsNext = false;
  }

  get #last() {
    return this.numbers.moments.length - 1;
  }

  #another() {
    this.#playsNext = true;
    store.change(() => ({ script_game: +store.get("script_game") + 1 }), { replace: true });
  }

  #play() {
    if (reducedMotion.matches) return this.#go(Infinity);
    this.#go(this.at < this.#last ? this.at + 1 : 0, true);
  }

  #go(at, playing = false) {
    clearTimeout(this.#timer);
    this.at = Math.min(at, this.#last);
    const wait = Math.max(FASTEST_MS, Math.min(SLOWEST_MS, WHOLE_MS / this.#last));
    const goesOn = playing && this.at < this.#last && this.element.isConnected;
    this.#timer = goesOn ? setTimeout(() => this.#go(this.at + 1, true), wait) : null;
    this.#show();
  }

  #show() {
    const { moments, source } = this.numbers;
    const { line, variables, news, result, tally } = moments[this.at];
    const thrown =
      moments
        .slice(0, this.at + 1)
        .reverse()
        .find(({ dice }) => dice.length)?.dice ?? [];
    keep(this.dice, thrown, () => make("span", { role: "img" }), fillDie);
    write(this.toggle, this.#timer ? "Pause" : "Play");
    write(this.news, news || `Line ${line}`);
    put(this.news, "data-result", result);
    put(this.news, "aria-live", this.#timer ? "off" : null);
    write(this.tally, tally);
    const fill = ({ children }, pair) => pair.forEach((text, at) => write(children[at], text));
    keep(this.variables, variables, () => make("div", {}, make("dt"), make("dd")), fill);
    tell({ running: this.element.isConnected ? { source, line } : null });
  }
}

export default {
  build(element) {
    const replay = new Replay(element);
    return (numbers) => replay.fill(numbers);
  },
};
