// The same night under each progression: its shape changes, but every mean loss lies on the one line of the edge.

import { SMALL, bottomAxis, leftAxis, scaleOf } from "lab/axes.js";
import { store } from "lab/store.js";

import { drawBars, moneyScale } from "./bars.js";

const ROW = 3.7;
const stacked = (width, rem) => width < 44 * rem;

function shapes(pen, { bars, rows, chosen }, area) {
  const { rem } = pen;
  const left = (area.w < 26 * rem ? 6.3 : 7.5) * rem;
  const box = { x: left, y: 0, w: area.w - left - 0.3 * rem, h: rows.length * ROW * rem };
  const x = moneyScale(bars, box);
  rows.forEach(({ name, title, heights, words, simulated, mean }, at) => {
    const row = { x: 0, y: at * ROW * rem, w: area.w, h: ROW * rem };
    const floor = row.y + row.h - 2;
    if (name === chosen) pen.rect(row.x, row.y, row.w, row.h, { fill: "card", radius: 5 });
    pen.rect(box.x, floor, box.w, 1, { fill: "rule" });
    drawBars(pen, bars, heights, x, d3.scaleLinear([0, d3.max(heights) || 1], [floor, row.y + 1.3 * rem]));
    if (mean >= x.domain()[0] && mean <= x.domain()[1]) pen.circle(x(mean), floor, 4, { fill: "now", stroke: "paper" });
    pen.text(title, 0.5 * rem, row.y + 1.5 * rem, { bold: true, fill: name === chosen ? "now" : "ink", size: 1.05 });
    pen.text(simulated ? "simulated" : "exact", 0.5 * rem, row.y + 2.7 * rem, SMALL);
    pen.text(words, box.x + box.w / 2, row.y + 0.7 * rem, { ...SMALL, align: "center", most: box.w });
    pen.button(row, { label: `Play ${title}`, pressed: name === chosen, press: () => store.change(() => ({ progression: name })) });
  });
  bottomAxis(pen, box, x, { label: `${bars.label} (dot: the mean)` });
}

function losses(pen, { rows, edge, chosen }, area) {
  const { rem } = pen;
  const box = { x: area.x + 4.4 * rem, y: area.y + 0.6 * rem, w: area.w - 5.1 * rem, h: area.h - 3.3 * rem };
  const sign = d3.sum(rows, (it) => it.loss) < 0 ? -1 : 1;
  const x = scaleOf({ low: 0 }, [1.1 * d3.max(rows, (it) => it.wagered)], [box.x, box.x + box.w]);
  const reach = rows.flatMap(({ loss, error }) => [sign * loss - error, 1.1 * sign * loss + error]);
  const y = scaleOf({}, [0, ...reach], [box.y + box.h, box.y]);
  leftAxis(pen, box, y, { label: sign > 0 ? "Mean loss" : "Mean gain" });
  bottomAxis(pen, box, x, { label: "Mean money wagered" });
  if (edge) {
    const ends = x.domain().map((wagered) => [x(wagered), y(sign * edge.slope * wagered)]);
    pen.clip(box, () => pen.line(ends, { stroke: "ghost", width: 2, dash: [6, 4] }));
    pen.text(`slope: ${edge.label}`, box.x + 0.5 * rem, box.y + 0.8 * rem, { bold: true, halo: true, fill: "quiet" });
  }
  const placed = [];
  for (const { name, title, wagered, loss, error } of d3.sort(rows, (it) => it.wagered)) {
    const [across, up, fill] = [x(wagered), y(sign * loss), name === chosen ? "now" : "ink"];
    if (error) pen.line([[across, y(sign * loss - error)], [across, y(sign * loss + error)]], { stroke: fill, width: 1.5 });
    // Each name takes the nearest free place beside its dot.
    const w = pen.measure(title, { bold: true });
    const places = [0.5, -0.5, 1.6, -1.6, 2.7, -2.7].flatMap((down) =>
      [across + 0.7 * rem, across - 0.7 * rem - w].map((left) => ({ left, w, top: up + (left > across ? down : -down) * rem })),
    );
    const free = ({ left, top }) =>
      left > box.x && left + w < pen.width && top < box.y + box.h - 0.4 * rem && top > box.y &&
      placed.every((it) => Math.abs(it.top - top) > rem || it.left > left + w || it.left + it.w < left);
    const place = places.find(free) ?? places[0];
    placed.push(place);
    pen.line([[across, up], [place.left > across ? place.left - 2 : place.left + w + 2, place.top]], { stroke: "ghost" });
    pen.circle(across, up, 5, { fill, stroke: "paper", width: 1.5 });
    pen.text(title, place.left, place.top, { fill, bold: name === chosen, halo: true });
  }
}

export default {
  height: ({ width, rem }, { rows }) => (rows.length * ROW + 2.7 + (stacked(width, rem) ? 17 : 0)) * rem,
  draw(pen, numbers) {
    const { width, height, rem } = pen;
    const [w, top] = stacked(width, rem) ? [width, height - 16 * rem] : [0.55 * width, 0];
    shapes(pen, numbers, { w });
    losses(pen, numbers, top ? { x: 0, y: top, w, h: 16 * rem } : { x: w + rem, y: 0, w: width - w - rem, h: height });
  },
};
