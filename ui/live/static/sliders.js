// A slider for each face of one die, and a dial for a single number.

import { freeze } from "./channel.js";
import { store } from "./store.js";
import { moved, parse, sum, toNumber } from "./weights.js";

const GRID = 1200n; // holds sixths, quarters and whole percents exactly
const SNAP = 0.004; // about a pixel: the pointer catches on where it started, and on fair
const KEY_PAUSE_MS = 300;
const KEYS = { ArrowRight: 10n, ArrowUp: 10n, ArrowLeft: -10n, ArrowDown: -10n, PageUp: 100n, PageDown: -100n };
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
PIPS.push([0, 2, 3, 4, 5, 6, 8], [0, 1, 2, 3, 5, 6, 7, 8]);

const LOCK = `<svg viewBox="0 0 16 16" aria-hidden="true"><rect x="3" y="7" width="10" height="7.5" rx="1.5"/>
  <path class="open" d="M5.5 7V4a2.5 2.5 0 0 1 5-.6"/><path class="shut" d="M5.5 7V5a2.5 2.5 0 0 1 5 0v2"/></svg>`;

function pips(spots, numerals) {
  const dot = (at) => `<circle cx="${5 + 5 * (at % 3)}" cy="${5 + 5 * Math.floor(at / 3)}" r="1.8"/>`;
  const inside = numerals ? `<text x="10" y="14.3">${spots}</text>` : PIPS[spots].map(dot).join("");
  return `<svg class="pips" viewBox="0 0 20 20" aria-hidden="true"><rect width="20" height="20" rx="4"/>${inside}</svg>`;
}

const track = (input) => `<span class="track"><i></i>${input}</span>`;

/** Stretching the coloured part of a track needs no layout. */
function fill(input, share) {
  input.previousElementSibling.style.transform = `scaleX(${share})`;
}

function percent(chance) {
  if (chance > 0 && chance < 0.0005) return "<0.1%";
  return chance < 1 && chance >= 0.9995 ? ">99.9%" : `${(100 * chance).toFixed(1)}%`;
}

/** Commit when the pointer lets go, wherever that is; changes made without a pointer commit after a pause. */
function committing(input) {
  const grip = { held: false, changed: () => grip.held || store.commit(KEY_PAUSE_MS) };
  input.addEventListener("pointerdown", () => {
    grip.held = true;
    store.hold();
    freeze(true);
    const listening = new AbortController();
    const release = () => {
      listening.abort();
      grip.held = false;
      freeze(false);
      store.commit();
    };
    for (const type of ["pointerup", "touchend", "touchcancel", "blur"]) {
      window.addEventListener(type, release, { signal: listening.signal });
    }
  });
  input.addEventListener("blur", () => grip.held || store.commit());
  return grip;
}

export class DieSliders {
  /** The weights before the face now in hand first moved, so that dragging there and back restores them. */
  #anchor = null;

  constructor(element, { field, fallback, lockField, label, faces }) {
    Object.assign(this, { element, field, fallback, lockField });
    const numerals = faces.length > 8 || faces.some((spots) => spots >= PIPS.length);
    element.innerHTML = faces
      .map((spots, at) => {
        const name = `${label}, face ${at + 1}`;
        const input = `<input type="range" role="slider" min="0" max="1" step="any" aria-valuemin="0"
          aria-valuemax="1" aria-label="${name}">`;
        return `<div class="face">${pips(spots, numerals)}${track(input)}<span class="chance" aria-hidden="true"> </span>
          <button type="button" class="lock" title="Lock this face" aria-label="Lock face ${at + 1} of the ${label.toLowerCase()}"
            >${LOCK}</button></div>`;
      })
      .join("");
    element.classList.add("sliders", field);
    element.style.setProperty("--faces", faces.length);
    this.rows = [...element.children].map((row, face) => {
      const [input, output, lock] = row.querySelectorAll("input, .chance, .lock");
      const grip = committing(input);
      input.addEventListener("input", () => this.#move(face, this.#snapped(face, input.valueAsNumber), grip));
      input.addEventListener("keydown", (event) => this.#key(event, face, grip));
      lock.addEventListener("click", () => this.#toggle(face));
      return { input, output, lock };
    });
  }

  get #text() {
    return store.get(this.field, this.fallback);
  }

  get #locked() {
    return new Set(store.get(this.lockField).split(",").filter(Boolean).map((face) => face - 1));
  }

  #base(face) {
    if (this.#anchor?.face !== face || this.#anchor.result !== this.#text) {
      this.#anchor = { face, weights: parse(this.#text), result: this.#text };
    }
    return this.#anchor.weights;
  }

  #snapped(face, value) {
    const base = this.#base(face);
    const marks = [[base[face], sum(base)], [1n, BigInt(base.length)]];
    const mark = value > 0 && value < 1 && marks.find((chance) => Math.abs(toNumber(chance) - value) < SNAP);
    return mark || [BigInt(Math.round(value * Number(GRID))), GRID];
  }

  #key(event, face, grip) {
    const weights = parse(this.#text);
    const step = KEYS[event.key] && (event.shiftKey ? KEYS[event.key] / 10n : KEYS[event.key]);
    const ends = { Home: [0n, 1n], End: [1n, 1n] };
    const chance = step ? [weights[face] * 1000n + step * sum(weights), 1000n * sum(weights)] : ends[event.key];
    if (!chance || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.#move(face, chance, grip);
  }

  #move(face, chance, grip) {
    const base = this.#base(face);
    const unmoved = chance[0] * sum(base) === base[face] * chance[1];
    const text = (unmoved ? base : moved(base, face, chance, this.#locked)).join();
    if (text === this.#text) return this.draw();
    this.#anchor.result = text;
    store.set(this.field, text);
    grip.changed();
  }

  #toggle(face) {
    const locked = this.#locked;
    if (!locked.delete(face)) locked.add(face);
    this.#anchor = null;
    store.set(this.lockField, [...locked].sort((a, b) => a - b).map((at) => at + 1).join());
    store.commit();
  }

  draw() {
    const weights = parse(this.#text);
    const locked = this.#locked;
    if (weights.length !== this.rows.length) return; // a die of another size is on its way
    this.rows.forEach((row, face) => {
      const chance = toNumber([weights[face], sum(weights)]);
      if (row.input.valueAsNumber !== chance) row.input.value = chance;
      if (row.chance === chance && row.input.disabled === locked.has(face)) return;
      row.chance = chance;
      row.input.disabled = locked.has(face);
      fill(row.input, chance);
      row.input.setAttribute("aria-valuenow", chance);
      row.input.setAttribute("aria-valuetext", percent(chance));
      row.output.firstChild.nodeValue = percent(chance);
      if (row.lock.ariaPressed !== `${locked.has(face)}`) row.lock.ariaPressed = `${locked.has(face)}`;
    });
  }
}

export class Dial {
  constructor(element, { field, label, low, high, fair, step }) {
    Object.assign(this, { element, field, low, high });
    element.classList.add("sliders");
    element.style.setProperty("--even", (fair - low) / (high - low));
    const input = `<input type="range" role="slider" min="${low}" max="${high}" step="${step}" aria-label="${label}">`;
    element.innerHTML = `<div class="face dial">${track(input)}<span class="chance" aria-hidden="true"></span></div>`;
    [this.input, this.output] = element.querySelectorAll("input, .chance");
    const grip = committing(this.input);
    this.input.addEventListener("input", () => {
      store.set(field, this.input.value);
      grip.changed();
    });
  }

  draw() {
    const [top, bottom = 1] = store.get(this.field).split("/");
    const value = top / bottom;
    this.input.value = value;
    fill(this.input, (this.input.valueAsNumber - this.low) / (this.high - this.low));
    this.output.textContent = value.toFixed(2);
  }
}
