// A pane of glass over a part of the page, on which whatever changes in a drag is drawn.
//
// One changed letter makes the browser lay out, paint and layer the page again, which costs more than all the pictures
// together. So in a drag the page's own text is left as it is, unseen, and its new value is drawn over it on a canvas.
// The page catches up when the hand pauses or lets go.

import { diverted, make, put, write } from "./dom.js";
import { Paragraph, blockOf } from "./paragraph.js";
import { store } from "./store.js";

const PAUSE_MS = 120;

const raised = new Set();
let watching = null;

function lowerIdle(before) {
  for (const glass of raised) if (glass.usedAt < before) glass.lower();
  if (!raised.size) watching = void clearInterval(watching);
}
store.addEventListener("change", () => store.moving || lowerIdle(Infinity));

export class Glass {
  /** By element: the text that it should have, or {apply, draw}. */
  #texts = new Map();
  #shapes = new Map();
  /** By block or shape: {rect, elements, draw}, where `rect` is as it was when it was measured. */
  #parts = new Map();
  #placed = new Set();
  #canvas = make("canvas.glass", { "aria-hidden": true });
  #context = this.#canvas.getContext("2d");
  #reshaped = new MutationObserver(() => this.lower());

  /** The host must be positioned. */
  constructor(host) {
    this.host = host;
  }

  /** Does `work`. In a drag, what it writes goes on the glass. */
  over(work) {
    if (!store.moving) return work();
    diverted(this, work);
    if (this.#reshaped.takeRecords().length) return this.lower();
    if (!this.#texts.size && !this.#shapes.size) return;
    this.usedAt = performance.now();
    raised.add(this);
    watching ??= setInterval(() => lowerIdle(performance.now() - PAUSE_MS), PAUSE_MS / 2);
    if (!(this.#measure() && this.#draw())) this.lower();
  }

  write(element, text) {
    if (!this.#texts.has(element) && element.textContent === text) return;
    this.#texts.set(element, text);
    element.labGlass = this;
  }

  /** Hides an element, for `draw(context, rect)` to stand in for it until `apply()` brings it up to date. */
  shape(element, apply, draw) {
    this.#shapes.set(element, { apply, draw });
  }

  /** Finds the place of whatever is new. Returns false if some text has none, or the host has moved meanwhile. */
  #measure() {
    if (this.#placed.size === this.#texts.size + this.#shapes.size) return true;
    const frame = this.host.getBoundingClientRect();
    if (this.#parts.size && frame.y !== this.frame.y) return false;
    this.frame = frame;
    for (const element of this.#texts.keys()) {
      const block = blockOf(element);
      if (block.offsetWidth <= 1 || getComputedStyle(block).visibility === "hidden") continue; // nothing to draw
      if (!this.#parts.has(block)) this.#parts.set(block, new Paragraph(block, this.#context));
      if (!this.#parts.get(block).rect || !this.#parts.get(block).elements.includes(element)) return false;
    }
    for (const element of this.#shapes.keys()) {
      const rect = element.getBoundingClientRect();
      const draw = (context) => (this.#shapes.get(element).draw(context, rect), true);
      this.#parts.set(element, { rect, elements: [element], draw });
    }
    this.#placed = new Set([...this.#texts.keys(), ...this.#shapes.keys()]);
    if (this.#parts.size) this.#cover([...this.#parts.values()]);
    return true;
  }

  #cover(parts) {
    const { frame, host } = this;
    const edge = (side, pick, limit) => pick(parts, (it) => it.rect[side]) - frame[limit];
    const [left, top] = [edge("left", d3.min, "left"), edge("top", d3.min, "top")].map(Math.floor);
    const [width, height] = [edge("right", d3.max, "left") - left, edge("bottom", d3.max, "top") - top].map(Math.ceil);
    this.area = [frame.left + left, frame.top + top, width, height];
    Object.assign(this.#canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    put(this.#canvas, "style", `left:${left}px;top:${top}px;width:${width}px;height:${height}px`);
    this.#context.labFont = null;
    this.#context.scale(devicePixelRatio, devicePixelRatio);
    this.#context.translate(-this.area[0], -this.area[1]);
    for (const element of parts.flatMap((it) => it.elements)) put(element, "data-under-glass", "");
    this.#reshaped.disconnect();
    host.append(this.#canvas);
    this.#reshaped.observe(host, { subtree: true, childList: true, attributeFilter: ["hidden", "data-long"] });
  }

  #draw() {
    if (this.#parts.size) this.#context.clearRect(...this.area);
    return [...this.#parts.values()].every((part) => part.draw(this.#context, this.#texts));
  }

  /** Brings the page itself up to date. */
  lower() {
    this.#reshaped.disconnect();
    this.#canvas.remove();
    for (const { elements } of this.#parts.values()) for (const it of elements) put(it, "data-under-glass", null);
    for (const [element, text] of this.#texts) write(Object.assign(element, { labGlass: null }), text);
    for (const { apply } of this.#shapes.values()) apply();
    for (const held of [this.#texts, this.#shapes, this.#parts, this.#placed]) held.clear();
    raised.delete(this);
  }
}
