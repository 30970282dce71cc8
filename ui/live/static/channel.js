// Keeps every view on screen up to date while the browser is ahead of Python. The newest scenario wins.

import { morph } from "./morph.js";
import { store } from "./store.js";

const SPACING_MS = { headline: 0, layout: 24, charts: 50 };
const STALE_MS = 250;
const RETRY_MS = 1500;

const slots = new Set();
const lanes = new Map();
const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) target.labSlot.visible = isIntersecting;
  refresh();
});

/** A place on the page that shows one view. Without a view it only dims while it is out of date. */
export class Slot {
  stamp = -1;
  visible = true;
  #html = null;
  #dimming = null;

  constructor(element, { view, lane, halfRate }) {
    Object.assign(this, { element, view, lane, halfRate });
    element.labSlot = this;
    slots.add(this);
    watcher.observe(element);
    if (view && !lanes.has(lane)) lanes.set(lane, new Lane(lane));
  }

  get empty() {
    return this.#html === null;
  }

  show(html, stamp) {
    if (html !== this.#html) morph(this.element, html);
    this.#html = html;
    this.stamp = stamp;
    clearTimeout(this.#dimming);
    this.#dimming = null;
    if (stamp === store.stamp || performance.now() - this.askedAt < STALE_MS) this.element.classList.remove("stale");
    this.watch();
  }

  watch() {
    if (this.stamp !== store.stamp) this.#dimming ??= setTimeout(() => this.element.classList.add("stale"), STALE_MS);
  }
}

/** One socket with one request in flight. */
class Lane {
  #socket = null;
  #asked = null;
  #notBefore = 0;
  #timer = null;
  #turn = 0;

  constructor(name) {
    this.name = name;
    this.#connect();
  }

  #connect() {
    const socket = new WebSocket(new URL("../live", import.meta.url).href.replace(/^http/, "ws"));
    socket.onopen = () => this.pump();
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => {
      this.#socket = this.#asked = null;
      this.#notBefore = performance.now() + RETRY_MS;
      this.pump();
    };
    this.#socket = socket;
  }

  #receive({ views }) {
    const { stamp, wanted } = this.#asked;
    this.#asked = null;
    if (!views) this.refused = stamp; // Python explains on release; until then the slots dim
    for (const slot of views ? wanted : []) if (stamp > slot.stamp) slot.show(views[slot.view], stamp);
    this.pump();
  }

  pump() {
    if (this.#asked || this.#timer || !store.ahead || this.refused === store.stamp) return;
    const due = (slot) => slot.stamp < store.stamp && (slot.visible || this.name === "headline");
    let wanted = [...slots].filter((slot) => slot.view && slot.lane === this.name && due(slot));
    if (!wanted.length) return;
    if (this.#turn % 2 && wanted.some((slot) => !slot.halfRate)) wanted = wanted.filter((slot) => !slot.halfRate);
    const now = performance.now();
    if (now < this.#notBefore) {
      this.#timer = setTimeout(() => {
        this.#timer = null;
        this.pump();
      }, this.#notBefore - now);
    } else if (!this.#socket) {
      this.#connect();
    } else if (this.#socket.readyState === WebSocket.OPEN) {
      this.#asked = { stamp: store.stamp, wanted };
      this.#turn += 1;
      this.#notBefore = now + SPACING_MS[this.name];
      for (const slot of wanted) slot.askedAt = now;
      this.#socket.send(JSON.stringify({ views: wanted.map((slot) => slot.view), query: store.query }));
    }
  }
}

export function refresh() {
  for (const slot of slots) {
    if (slot.element.isConnected) {
      slot.watch();
    } else {
      slots.delete(slot);
      watcher.unobserve(slot.element);
    }
  }
  for (const lane of lanes.values()) lane.pump();
}

/**
 * While a slider is held no slot may change size: nothing jumps, and the browser need not lay the page out.
 * Nor does it draw the rows of a long list that are scrolled out of sight.
 */
export function freeze(frozen) {
  const boxes = new Map([...slots].map(({ element }) => [element, element.getBoundingClientRect()]));
  const rows = [...boxes].flatMap(([element, { top, bottom }]) =>
    [...element.querySelectorAll("[data-long-list] > *")].map((row) => {
      const box = row.getBoundingClientRect();
      return [row, box.bottom < top || box.top > bottom];
    }),
  );
  for (const [element, { height }] of boxes) {
    element.style.height = frozen ? `${height}px` : "";
    element.classList.toggle("frozen", frozen);
  }
  for (const [row, unseen] of rows) row.style.contentVisibility = frozen && unseen ? "hidden" : "";
}

store.addEventListener("change", refresh);
