// How often each face or total came, with its 95% interval, over the bar that fair dice would give.

import { SMALL, inside, leftAxis, legend, readOut, scaleOf, short } from "lab/axes.js";

const PANEL = 14.5; // rem
const AXES = { face: "Face", total: "Total", successes: "Successes" };

const across = (width, rem, count) => (width >= 16 * rem * count ? count : 1);

function panel(pen, frame, it, tops, pointer) {
  const { rem } = pen;
  const box = { x: frame.x + 4.4 * rem, y: frame.y + 1.6 * rem, w: frame.w - 5 * rem, h: frame.h - 4.6 * rem };
  const y = scaleOf({ low: 0 }, tops, [box.y + box.h, box.y]);
  const step = box.w / it.labels.length;
  const pips = it.noun === "face" && it.labels.length === 6;
  const needed = (d3.max(it.labels, (label) => pen.measure(`${label}`, SMALL)) + 4) / step;
  const every = [1, 2, 5, 10, 20].find((gap) => gap >= needed) ?? 50;
  pen.text(it.name, box.x + box.w / 2, frame.y + 0.7 * rem, { bold: true, fill: it.colour, align: "center" });
  leftAxis(pen, box, y, { label: "Share of rolls", unit: "%", given: true });
  it.labels.forEach((label, at) => {
    const [x, foot, size] = [box.x + (at + 0.5) * step, box.y + box.h, Math.min(1.25 * rem, 0.8 * step)];
    pen.rect(x - 0.4 * step, y(it.fair[at]), 0.8 * step, foot - y(it.fair[at]), { fill: "ghost", alpha: 0.3 });
    pen.line(
      [
        [x, y(it.low[at])],
        [x, y(it.high[at])],
      ],
      { stroke: it.colour, width: Math.min(2.5, step / 4) },
    );
    pen.circle(x, y(it.seen[at]), Math.min(0.28 * rem, step / 2.5), { fill: it.colour });
    if (pips) pen.face(x - size / 2, foot + 4, size, label, { fill: it.colour });
    else if (label % every === 0) pen.text(label, x, foot + 0.85 * rem, { ...SMALL, align: "center" });
  });
  pen.text(AXES[it.noun], box.x + box.w / 2, box.y + box.h + 2.2 * rem, { align: "center" });
  if (!inside(box, pointer)) return [];
  const at = Math.min(it.labels.length - 1, Math.floor((pointer.x - box.x) / step));
  return [
    `${AXES[it.noun]} ${it.labels[at]}: ${short(it.counts[at], 12)} times, ${short(it.seen[at], 3)}%`,
    `95% interval: ${short(it.low[at], 3)}% to ${short(it.high[at], 3)}%`,
    `fair: ${short(it.fair[at], 3)}%`,
  ];
}

function draw(pen, { panels }, { pointer }) {
  const entries = [
    { name: "seen, with its interval (19 times in 20)", colour: "ink", style: "dots" },
    { name: "fair dice", colour: "ghost", style: "area" },
  ];
  const top = legend(pen, entries, 0, 0, pen.width);
  const columns = across(pen.width, pen.rem, panels.length);
  const [w, h] = [pen.width / columns, (pen.height - top) / (panels.length / columns)];
  const place = (at) => ({ x: (at % columns) * w, y: top + Math.floor(at / columns) * h, w, h });
  const tops = panels.flatMap((it) => [...it.high, ...it.fair]);
  const lines = panels.flatMap((it, at) => panel(pen, place(at), it, tops, pointer));
  if (lines.length)
    readOut(
      pen,
      pointer.x,
      pointer.y,
      lines.map((text) => ({ text })),
    );
}

function height({ width, rem }, { panels }) {
  const rows = panels.length / across(width, rem, panels.length);
  return (1.3 + (rows > 1 ? PANEL * rows : PANEL + 4)) * rem;
}

export default { height, hover: true, draw };
