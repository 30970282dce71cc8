// A column for each position at a choice: which option is best there, and by how much.

import { SMALL, inside, leftAxis, legend, readOut, scaleOf, short } from "lab/axes.js";

const COLOURS = ["now", "first", "second", "green", "red", "blue"];

function draw(pen, { labels, options, chosen, margins, ghost, ghostName, x: across, y: up }, { pointer }) {
  if (!labels.length) return;
  const { rem } = pen;
  const left = 4.4 * rem;
  const entries = options.map((name, at) => ({ name, colour: COLOURS[at], style: "bar" }));
  if (ghost) entries.push({ name: ghostName, colour: "ink", style: "line" });
  const top = legend(pen, entries, left, 0, pen.width - left) + 0.5 * rem;
  const box = { x: left, y: top, w: pen.width - left, h: pen.height - top - 2.6 * rem };
  const y = scaleOf({}, [0, ...margins, ...(ghost ?? [])], [box.y + box.h, box.y]).clamp(true);
  leftAxis(pen, box, y, { label: up });
  const step = box.w / labels.length;
  const gap = step > 6 ? 0.12 * step : 0;
  const wide = d3.max(labels, (it) => pen.measure(it, SMALL)) + 0.7 * rem;
  const every = [1, 2, 3, 5, 10, 20, 50, 100, 200].find((it) => it * step >= wide) ?? labels.length;
  const counted = labels.at(-1) - labels[0] < 1.1 * labels.length;
  labels.forEach((label, at) => {
    const x = box.x + at * step;
    const [from, to] = d3.extent([y(margins[at] ?? (chosen[at] ? -1e300 : 1e300)), y(0)]);
    const [start, end] = [Math.round(x + gap), Math.round(x + step - gap)];
    if (!pen.covered) pen.rect(start, from - 1, end - start, to - from + 2, { fill: COLOURS[chosen[at]] });
    const middle = Math.min(x + step / 2, pen.width - pen.measure(label, SMALL) / 2);
    if ((counted ? +label : at) % every) return;
    pen.text(label, middle, box.y + box.h + 0.75 * rem, { ...SMALL, align: "center", given: true });
  });
  const level = (value, at) => [at, at + 1].map((edge) => value !== null && [box.x + edge * step, y(value)]);
  if (ghost && !pen.covered) pen.line(ghost.flatMap(level), { width: 1.25, alpha: 0.7 });
  pen.text(across, box.x + box.w / 2, box.y + box.h + 1.9 * rem, { align: "center", most: box.w });
  if (pen.covered || !inside(box, pointer)) return;
  const at = Math.min(labels.length - 1, Math.floor((pointer.x - box.x) / step));
  const lead = margins[at] === null ? "∞" : short(Math.abs(margins[at]));
  const lines = [`${across} = ${labels[at]}`, `${options[chosen[at]]}, by ${lead}`];
  readOut(
    pen,
    pointer.x,
    pointer.y,
    lines.map((text) => ({ text })),
  );
}

export default { height: ({ rem }, { labels }) => (labels.length ? 11.5 * rem : 0), hover: true, draw };
