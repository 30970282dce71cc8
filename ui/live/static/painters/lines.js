// Curves, areas and bands on two axes, with a read-out under the pointer.

import { bottomAxis, inside, leftAxis, legend, readOut, scaleOf, short } from "../axes.js";

/** One of `stock.series`, on these scales. */
export function drawSeries(pen, x, y, { x: xs, y: ys, low, colour, style }) {
  const [top, bottom] = d3.extent(y.range());
  const level = (value) => Math.max(top - 1e4, Math.min(bottom + 1e4, y(value) ?? bottom));
  const known = (_, at) => ys[at] !== null && xs[at] !== null && Number.isFinite(x(xs[at]) + level(ys[at]));
  const across = (_, at) => x(xs[at]);
  const up = (_, at) => level(ys[at]);
  if (style === "dots")
    return xs.forEach((_, at) => known(_, at) && pen.circle(across(_, at), up(_, at), 3.5, { fill: colour }));
  if (style === "area" || style === "band") {
    const floor = (_, at) => (low ? level(low[at]) : Math.min(bottom, level(0) || bottom));
    pen.shape((path) => d3.area(across, floor, up).defined(known).context(path)(xs), { fill: colour, alpha: 0.25 });
  }
  if (style === "band") return;
  const curve = d3
    .line(across, up)
    .defined(known)
    .curve(style === "step" ? d3.curveStepAfter : d3.curveLinear);
  const dashed = style === "dashed";
  pen.shape((path) => curve.context(path)(xs), {
    stroke: colour,
    width: dashed ? 2 : 2.5,
    dash: dashed ? [6, 4] : null,
  });
}

/** One of `stock.mark`. */
export function drawMark(pen, box, x, y, { label, x: across, y: up, colour }) {
  const at = { x: across === null ? box.x : x(across), y: up === null ? box.y : y(up) };
  if (!inside({ x: box.x - 1, y: box.y - 1, w: box.w + 2, h: box.h + 2 }, at)) return;
  const rule = { stroke: colour, dash: [3, 3], width: 1.5 };
  if (up === null)
    pen.line(
      [
        [at.x, box.y],
        [at.x, box.y + box.h],
      ],
      rule,
    );
  else if (across === null)
    pen.line(
      [
        [box.x, at.y],
        [box.x + box.w, at.y],
      ],
      rule,
    );
  else pen.circle(at.x, at.y, 5.5, { fill: colour, stroke: "paper", width: 2 });
  const flipped = at.x + 10 + pen.measure(label, { bold: true }) > box.x + box.w;
  const above = at.y - box.y > 1.3 * pen.rem;
  const style = {
    fill: colour === "ghost" ? "quiet" : colour,
    bold: true,
    halo: true,
    align: flipped ? "right" : "left",
  };
  pen.text(label, at.x + (flipped ? -8 : 8), at.y + (above ? -0.75 : 0.75) * pen.rem, style);
}

function hover(pen, box, x, numbers, pointer) {
  const lines = [];
  let nearest = null;
  for (const { name, x: xs, y: ys, colour, style } of numbers.series) {
    const at = d3.minIndex(xs, (it) => Math.abs(x(it) - pointer.x));
    if (at < 0 || ys[at] === null || style === "band" || Math.abs(x(xs[at]) - pointer.x) > box.w / 8) continue;
    nearest ??= xs[at];
    lines.push({
      text: `${name || numbers.y.label}: ${short(ys[at])}${numbers.y.unit ?? ""}`,
      fill: colour === "ghost" ? "quiet" : colour,
    });
  }
  if (nearest === null) return;
  pen.line(
    [
      [x(nearest), box.y],
      [x(nearest), box.y + box.h],
    ],
    { stroke: "ghost" },
  );
  readOut(pen, x(nearest), pointer.y, [{ text: `${numbers.x.label}: ${short(nearest)}` }, ...lines.slice(0, 8)]);
}

export const height = ({ rem, room }, numbers) =>
  numbers.height ? numbers.height * rem : Math.min(34 * rem, Math.max(15 * rem, room));

/** Draws `stock.lines` inside `area`, and returns its box and scales, so that a painter can add to it. */
export function drawLines(pen, numbers, view, area = { x: 0, y: 0, w: pen.width, h: pen.height }) {
  const { rem } = pen;
  const { series, marks } = numbers;
  const named = series.length > 1 ? series.filter((it) => it.name) : [];
  const top = legend(pen, named, area.x + 4.4 * rem, area.y, area.w - 5 * rem) + 0.6 * rem;
  const box = { x: area.x + 4.4 * rem, y: area.y + top, w: area.w - 5.1 * rem, h: area.h - top - 2.7 * rem };
  const xs = series.flatMap((it) => it.x);
  const [least, most] = d3.extent(numbers.x.log ? xs.filter((it) => it > 0) : xs);
  const x = scaleOf({ ...numbers.x, low: numbers.x.low ?? least, high: numbers.x.high ?? most }, xs, [
    box.x,
    box.x + box.w,
  ]);
  const y = scaleOf(
    numbers.y,
    series.flatMap((it) => it.y.concat(it.low ?? [])),
    [box.y + box.h, box.y],
  );
  leftAxis(pen, box, y, numbers.y);
  bottomAxis(pen, box, x, numbers.x);
  pen.clip({ x: box.x - 4, y: box.y - 4, w: box.w + 8, h: box.h + 8 }, () =>
    series.forEach((it) => drawSeries(pen, x, y, it)),
  );
  for (const mark of marks) drawMark(pen, box, x, y, mark);
  if (inside(box, view.pointer)) hover(pen, box, x, numbers, view.pointer);
  return { box, x, y };
}

export default { height, hover: true, draw: drawLines };
