// A column for each label, with the ghost's outline over it.

import { SMALL, inside, leftAxis, legend, readOut, scaleOf, short } from "../axes.js";
import { height } from "./lines.js";

function draw(pen, { labels, values, ghost, names, colours, x: across, y: up }, { pointer }) {
  const { rem } = pen;
  const left = up.hidden ? 0 : 4.4 * rem;
  const entries = [
    { name: names[0], colour: "now", style: "bar" },
    { name: names[1], colour: "ink", style: "outline" },
  ];
  const top = legend(pen, ghost && !up.hidden ? entries : [], left, 0, pen.width - left) + (up.hidden ? 2 : 0.6 * rem);
  const box = { x: left, y: top, w: pen.width - left, h: pen.height - top - (up.hidden ? 1.4 : 2.7) * rem };
  const y = scaleOf(up, [0, ...values, ...(ghost ?? [])], [box.y + box.h, box.y]).clamp(true);
  if (!up.hidden) leftAxis(pen, box, y, up);
  const step = box.w / labels.length;
  const every = Math.ceil((d3.max(labels, (it) => pen.measure(it, SMALL)) + 6) / step);
  const column = (at, value, style) => {
    const [from, to] = d3.extent([y(value), up.log ? box.y + box.h : y(0)]);
    if (value) pen.rect(box.x + (at + 0.12) * step, from, 0.76 * step, to - from, style);
  };
  labels.forEach((label, at) => {
    column(at, values[at], { fill: Array.isArray(colours) ? colours[at] : colours });
    if (ghost) column(at, ghost[at], { stroke: "ink", width: 1.25, alpha: 0.6 });
    if (at % every === 0)
      pen.text(label, box.x + (at + 0.5) * step, box.y + box.h + 0.75 * rem, {
        ...SMALL,
        align: "center",
        given: true,
      });
  });
  if (!up.hidden) pen.text(across, box.x + box.w / 2, box.y + box.h + 2 * rem, { align: "center", most: box.w });
  if (!inside(box, pointer)) return;
  const at = Math.min(labels.length - 1, Math.floor((pointer.x - box.x) / step));
  const lines = [values, ghost].map(
    (it, which) => it?.[at] != null && { text: `${names[which]}: ${short(it[at])}${up.unit ?? ""}` },
  );
  readOut(pen, pointer.x, pointer.y, [{ text: `${across} ${labels[at]}` }, ...lines.filter(Boolean)]);
}

export default { height, hover: true, draw };
