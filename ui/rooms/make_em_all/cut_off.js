// The roll axis. One handle scrubs the states above it; the other cuts the DP off on its climb to the integral.

import { SMALL, short } from "lab/axes.js";
import { drawSeries } from "lab/painters/lines.js";
import { store } from "lab/store.js";
import { drawHandle, drawHead } from "./marks.js";

const TICKS = [0, 1, 3, 10, 30, 100, 300, 1000, 3000, 20000];
const STEP_MS = 280;
const QUICKENS = 1.08; // late rolls differ little, so they pass ever more quickly

/** Moves the roll from 0 to `last` as a hand would, until it is stopped or a hand takes over. */
function playRolls(state, last, redraw) {
  let roll = 0;
  const listening = new AbortController();
  const stop = (commit) => {
    clearInterval(timer);
    listening.abort();
    state.stop = null;
    if (commit) store.commit();
    redraw();
  };
  store.hold();
  store.set("at_roll", roll);
  const timer = setInterval(() => {
    if (!store.moving || roll >= last) return stop(store.moving);
    store.set("at_roll", (roll = Math.min(last, Math.max(roll + 1, Math.floor(roll * QUICKENS)))));
  }, STEP_MS);
  const { signal } = listening;
  const elsewhere = ({ target }) => target.labControl?.key === "play" || stop(true);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, elsewhere, { signal, capture: true });
  addEventListener("popstate", () => stop(true), { signal });
  state.stop = () => stop(true);
}

function drawPlayButton(pen, box, { playTo }, { state, redraw }) {
  pen.rect(box.x, box.y, box.w, box.h, { fill: "now", radius: 6 });
  const [x, y, r] = [box.x + box.w / 2, box.y + box.h / 2, 0.4 * pen.rem];
  if (state.stop) pen.rect(x - r, y - r, 2 * r, 2 * r, { fill: "paper" });
  else drawHead(pen, x + r, y, 1.8 * r, "paper");
  const press = () => (state.stop ? state.stop() : playRolls(state, playTo, redraw));
  pen.button(box, { key: "play", label: "Let the rolls run", pressed: !!state.stop, press });
}

function draw(pen, numbers, view) {
  const { rem, width, height } = pen;
  const { rolls, won, ghost, limit, texts, cutoff, roll, most } = numbers;
  const box = { x: 3.2 * rem, y: 2 * rem, w: width - 3.6 * rem, h: height - 4.8 * rem };
  const [right, base] = [box.x + box.w, box.y + box.h];
  const x = d3.scaleSymlog([0, most], [box.x, right]).clamp(true);
  const top = Math.max(limit, ghost.at(-1) < 2 * limit ? ghost.at(-1) : 0) || 1;
  const y = d3.scaleLinear([0, top], [base, box.y]);
  const at = (across) => x.invert(across);

  pen.rect(x(cutoff), box.y, right - x(cutoff), box.h, { fill: "card" });
  pen.clip({ x: 0, y: box.y - 4, w: width, h: box.h + 6 }, () => {
    drawSeries(pen, x, y, { x: rolls, y: ghost, colour: "ghost", style: "dashed" });
    drawSeries(pen, x, y, { x: rolls, y: won, colour: "now", style: "area" });
  });
  pen.line(
    [
      [box.x, y(limit)],
      [right, y(limit)],
    ],
    { width: 1.5 },
  );
  pen.line(
    [
      [box.x, base],
      [right, base],
    ],
    { stroke: "ghost" },
  );
  TICKS.forEach((tick, count) => {
    if (box.w < 24 * rem && count % 2 === 0 && count) return;
    pen.rect(x(tick), base, 1, 4, { fill: "ghost" });
    pen.text(short(tick), x(tick) + (tick === most ? 5 : 0), base + 0.75 * rem, {
      ...SMALL,
      given: true,
      align: tick === most ? "right" : "center",
    });
  });
  pen.text("Won by", 0.55 * rem, box.y + box.h / 2, { turn: -90, align: "center" });
  pen.text("that roll", 1.6 * rem, box.y + box.h / 2, { turn: -90, align: "center" });
  pen.text("Roll", 0, base + 0.75 * rem);

  drawHandle(pen, x(cutoff), 0.75 * rem, [rem, base], `cut-off ${short(cutoff, 6)}`, "ink");
  const grip = { low: 1, high: most, step: 1, at };
  pen.slider({ ...box, y: 0, h: box.y + box.h }, { ...grip, label: "Cut-off", field: "cutoff", value: cutoff });
  if (roll !== null) {
    drawHandle(pen, x(roll), height - 0.75 * rem, [box.y, base + 5], `roll ${short(roll, 6)}`, "now");
    const lane = { ...box, y: base, h: height - base };
    pen.slider(lane, { ...grip, low: 0, label: "After roll", field: "at_roll", value: roll });
    if (!view.saving) drawPlayButton(pen, { x: 0, y: height - 1.5 * rem, w: 1.7 * rem, h: 1.5 * rem }, numbers, view);
  }
  const end = [x(cutoff), y(won.at(-1))];
  pen.circle(...end, 5.5, { fill: "now", stroke: "paper", width: 2 });
  const [label, early] = [{ bold: true, halo: true }, x(cutoff) < box.x + 0.5 * box.w];
  const fits = end[0] + 9 + pen.measure(texts.won, label) < width;
  const level = Math.min(base - 0.7 * rem, Math.max(end[1], y(limit) + (early ? 1.9 : 0.8) * rem));
  pen.text(texts.won, end[0] + (fits ? 9 : -9), level, { ...label, fill: "now", align: fits ? "left" : "right" });
  const under = y(limit) + (limit ? 0.7 : -0.7) * rem;
  pen.text(texts.limit, early ? right : box.x + 4, under, { ...label, align: early ? "right" : "left" });
}

export default { height: 8.4, draw };
