// A lane for each total's clock and, on the same time axis, the two factors of the integrand and their product.

import { bottomAxis, short } from "lab/axes.js";
import { drawSeries } from "lab/painters/lines.js";
import { drawGhostKey, drawHandle } from "./marks.js";
import { fitted, replayAgain, replayed } from "./replay.js";

const COLOURS = ["now", "loss", "gain"];

/** The time that the replay has reached. */
function clockTime({ replay, ticks }, view) {
  const { done, landed, flight } = replayed(replay, view);
  const last = ticks[landed - 1] ?? 0;
  return done ? Infinity : last + (flight ?? 0) * ((ticks[landed] ?? last) - last);
}

/** A lane is heavy while its total is awaited. Rings that no roll of this game made are hollow. */
function drawLane(pen, box, x, y, radius, lane, now, example) {
  const { name, stop, needs, rings, later, rate } = lane;
  const [right, colour, done] = [box.x + box.w, stop ? "loss" : "now", lane.done ?? Infinity];
  const heard = Math.min(done, now, x.domain()[1]);
  const style = {
    bold: true,
    align: "right",
    given: true,
    fill: stop ? "loss" : "ink",
    size: Math.min(1, (2.9 * radius) / pen.rem),
  };
  pen.text(name, box.x - 0.6 * pen.rem, y, { ...style, most: box.x - 0.6 * pen.rem });
  pen.rect(box.x, y - 0.5, box.w, 1, { fill: "rule" });
  pen.text(short(rate, 2), pen.width, y, {
    ...style,
    bold: false,
    size: Math.min(0.9, style.size),
    most: pen.width - right - 4,
  });
  if (!rate && needs) return pen.text("never rings", right, y, { align: "right", size: 0.9, halo: true });
  pen.rect(box.x, y - 1.25, x(heard) - box.x, 2.5, { fill: colour, alpha: 0.55 });
  if (!needs) pen.circle(box.x, y, radius, { fill: colour });
  [...rings, ...later].forEach((time, count) => {
    if (time > now || x(time) > right) return;
    const solid = example || count < rings.length;
    if (count >= needs) pen.circle(x(time), y, 2, { fill: "quiet" });
    else
      pen.circle(x(time), y, count === needs - 1 ? radius : 0.6 * radius, {
        fill: solid ? colour : "paper",
        stroke: colour,
        width: 1.5,
      });
  });
  if (now === Infinity && x(done) > right && done < Infinity)
    pen.text(`${short(done, 2)} →`, right, y, { align: "right", size: 0.9, halo: true });
}

function drawKey(pen, box, over) {
  const [{ rem }, y] = [pen, box.y - 0.6 * pen.rem];
  pen.text("total", box.x - 0.6 * rem, y, { size: 0.9, align: "right" });
  pen.text("rate", pen.width, y, { size: 0.9, align: "right" });
  const entries = [
    ["rings", "now"],
    ...(over ? [[box.w > 22 * rem ? "would ring after the game" : "later", "paper"]] : []),
  ];
  entries.forEach(([words, fill], at) => {
    const x = box.x + (1 + 4 * at) * rem;
    pen.circle(x, y, 0.28 * rem, { fill, stroke: "now", width: 1.5 });
    pen.text(words, x + 0.6 * rem, y, { size: 0.9 });
  });
}

function drawLanes(pen, box, x, numbers, view) {
  const { lanes, ticks } = numbers;
  const [step, replaying] = [box.h / lanes.length, clockTime(numbers, view)];
  const now = Math.min(replaying, numbers.inPlay ? ticks.at(-1) : Infinity);
  const wall = lanes.find((it) => it.stop)?.done;
  const walled = wall && wall <= now && x(wall) <= box.x + box.w;
  if (walled) pen.rect(x(wall), box.y, box.x + box.w - x(wall), box.h, { fill: "loss", alpha: 0.07 });
  if (walled) pen.rect(x(wall) - 2, box.y, 4, box.h, { fill: "loss" });
  else if (now < Infinity)
    pen.line(
      [
        [x(now), box.y],
        [x(now), box.y + box.h],
      ],
      { stroke: "ghost", dash: [3, 3] },
    );
  const radius = Math.min(0.36 * step, 0.45 * pen.rem);
  lanes.forEach((lane, at) => drawLane(pen, box, x, box.y + (at + 0.5) * step, radius, lane, now, !ticks.length));
  drawKey(pen, box, ticks.length && now === Infinity);
  if (ticks.length && !view.still) {
    const button = { x: box.x + box.w - 4.2 * pen.rem, y: 0, w: 4.2 * pen.rem, h: box.y - 2 };
    pen.rect(button.x, 1, button.w, button.h, { fill: "card", stroke: "ghost", radius: 5 });
    pen.text("Replay", button.x + button.w / 2, button.h / 2 + 1, { size: 0.9, align: "center" });
    pen.button(button, { label: "Replay", press: () => replayAgain(numbers.replay, view.redraw) });
  }
  if (!walled) return;
  const flipped = x(wall) > box.x + box.w - 5 * pen.rem;
  const level = box.y + (lanes.findIndex((it) => it.stop) + 0.5) * step;
  pen.text("the wall", x(wall) + (flipped ? -12 : 12), level, {
    bold: true,
    halo: true,
    fill: "loss",
    align: flipped ? "right" : "left",
  });
}

function drawStrip(pen, box, x, { times, ghostTimes, ghostName, time }, strip, colour, shaded) {
  const [own, ghost] = [d3.max(strip.y), ghostName ? d3.max(strip.ghost) : 0];
  const offScale = ghost > 4 * own && own > 0;
  const y = d3.scaleLinear([0, Math.max(own, offScale ? 0 : ghost) || 1], [box.y + box.h, box.y + 1.35 * pen.rem]);
  const curve = { x: times, y: strip.y, colour, style: shaded ? "area" : "line" };
  pen.rect(box.x, box.y + box.h, box.w, 1, { fill: "ghost" });
  if (ghostName && !offScale)
    drawSeries(pen, x, y, { x: ghostTimes, y: strip.ghost, colour: "ghost", style: "dashed" });
  drawSeries(pen, x, y, curve);
  if (shaded) {
    const before = d3.range(d3.bisect(times, time)).map((at) => [x(times[at]), y(strip.y[at])]);
    pen.polygon([[box.x, y(0)], ...before, [x(time), y(strip.at)], [x(time), y(0)]], { fill: colour, alpha: 0.6 });
  }
  pen.text(short(y.domain()[1], 2), box.x - 5, y.range()[1] + 3, {
    size: 0.85,
    fill: "quiet",
    align: "right",
    most: box.x - 5,
  });
  return () => {
    const [text, style] = [`${strip.name}: ${strip.text}`, { bold: true, fill: colour, most: pen.width - box.x }];
    pen.rect(box.x - 2, box.y + 2, pen.measure(text, style) + 6, pen.rem, { fill: "paper" });
    pen.text(text, box.x, box.y + 0.62 * pen.rem, style);
    pen.circle(x(time), y(strip.at), 4.5, { fill: colour, stroke: "paper", width: 1.5 });
    return offScale;
  };
}

function draw(pen, numbers, view) {
  const { rem, width, height } = pen;
  const { lanes, strips, until, time, latest, answer, ghostName } = numbers;
  const all = { x: 3.4 * rem, y: 1.3 * rem, w: width - 6.3 * rem, h: height - 4.05 * rem };
  const x = d3.scaleLinear([0, until], [all.x, all.x + all.w]);
  const high = Math.min(0.47 * all.h, 2 * rem * lanes.length);
  drawLanes(pen, { ...all, h: high }, x, numbers, view);

  const below = { ...all, y: all.y + high + 4, h: all.h - high - 6 };
  const edges = strips.length > 1 ? [0, 0.3, 0.6, 1] : [0, 1];
  const labels = strips.map((strip, at) => {
    const box = { ...below, y: below.y + edges[at] * below.h, h: (edges[at + 1] - edges[at]) * below.h };
    return drawStrip(pen, box, x, numbers, strip, COLOURS[at], at === 2);
  });
  bottomAxis(pen, below, x, { label: "" });
  const early = x(time) < all.x + all.w / 2;
  const name = { align: early ? "right" : "left", most: all.w / 2 - 3 * rem };
  pen.text(
    width > 37 * rem ? "Time t, at one roll a unit on average" : "Time t",
    all.x + (early ? all.w : 0),
    height - 0.75 * rem,
    name,
  );
  drawHandle(pen, x(time), height - 0.75 * rem, [below.y, below.y + below.h + 5], `t = ${short(time)}`, "ink");
  const offScale = labels.map((label) => label()).at(-1);
  const [right, base] = [width, below.y + below.h];
  pen.text(answer, right, base - 1.9 * rem, { size: 1.15, bold: true, halo: true, align: "right" });
  if (ghostName) drawGhostKey(pen, right, below.y + 0.47 * below.h, ghostName, !offScale);
  const step = 10 ** Math.floor(Math.log10(latest / 40));
  pen.slider(
    { ...below, h: height - below.y },
    { label: "Time t", field: "at_time", value: time, low: 0, high: latest, step, at: x.invert },
  );
}

export default { height: fitted(20, 44), draw };
