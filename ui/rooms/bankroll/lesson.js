// The same night under each progression: its shape changes, but every mean loss lies on the one line of the edge.

import { SMALL, bottomAxis, leftAxis, legend, scaleOf } from "lab/axes.js";
import { store } from "lab/store.js";

import { drawBars, moneyScale } from "./bars.js";

const AXIS = 2.7;
const STACKED_PLOT = 17;
const stacked = (width, rem) => width < 44 * rem;

/** A row for each progression, all on the same two scales. */
function shapes(pen, { bars, rows, chosen }, { w, h }) {
  const { rem } = pen;
  const narrow = w < 26 * rem;
  const left = (narrow ? 5.9 : 9.8) * rem;
  const box = { x: left, y: 0, w: w - left - 0.3 * rem, h: h - AXIS * rem };
  const [x, step] = [moneyScale(bars, box), box.h / rows.length];
  const tallest = d3.max(rows.flatMap((it) => it.heights ?? [])) || 1;
  rows.forEach(({ name, title, heights, words, reason, simulated, mean }, at) => {
    const row = { x: 0, y: at * step, w, h: step };
    const [floor, pressed] = [row.y + step - 4, name === chosen];
    if (pressed) pen.rect(row.x, row.y, row.w, row.h, { fill: "card", radius: 5 });
    pen.button(row, { label: `Play ${title}`, pressed, press: () => store.change(() => ({ progression: name })) });
    const middle = row.y + step / 2;
    const heading = { bold: true, fill: pressed ? "now" : "ink", size: 1.05, most: left - 0.7 * rem };
    pen.text(title, 0.4 * rem, middle - (narrow ? 0.55 : 1.05) * rem, heading);
    if (reason) return pen.text("No answer: choose it to see why.", box.x, middle, { most: box.w });
    const method = simulated ? "simulated" : "exact";
    if (narrow) {
      pen.text(method, 0.4 * rem, middle + 0.55 * rem, SMALL);
      pen.text(words.join(", "), box.x + box.w / 2, row.y + 0.7 * rem, { size: 0.9, align: "center", most: box.w });
    } else {
      pen.text(method, 0.8 * rem + pen.measure(title, heading), middle - rem, SMALL);
      words.forEach((line, at) => pen.text(line, 0.4 * rem, middle + (0.1 + 1.05 * at) * rem, { most: left - 8 }));
    }
    pen.rect(box.x, floor, box.w, 1, { fill: "rule" });
    const ceiling = row.y + (narrow ? 1.3 : 0.25) * rem;
    drawBars(pen, bars, heights, x, d3.scaleLinear([0, tallest], [floor, ceiling]));
    pen.line(
      [
        [x(bars.start), ceiling],
        [x(bars.start), floor],
      ],
      { stroke: "ghost", dash: [2, 3] },
    );
    const inSight = mean >= x.domain()[0] && mean <= x.domain()[1];
    if (inSight && !pen.covered) pen.circle(x(mean), floor, 4.5, { fill: "now", stroke: "paper", width: 1.5 });
  });
  bottomAxis(pen, box, x, { label: `${narrow ? "Final bankroll" : bars.label}; dot: mean; dashes: start` });
}

/** Names beside their dots, in the dots' own order from the top, so that no two pointers cross. */
function named(pen, box, dots) {
  const step = 1.1 * pen.rem;
  const names = d3.sort(dots, (it) => it.y).map((dot) => ({ dot, middle: dot.y + step / 2 }));
  names.forEach((it, at) => at && (it.middle = Math.max(it.middle, names[at - 1].middle + step)));
  return names.map(({ dot, middle: wanted }, at) => {
    const middle = Math.min(wanted, box.y + box.h - (names.length - at - 0.4) * step);
    const [least, most] = d3.extent([dot, ...dots.filter((it) => Math.abs(it.y - middle) < step)], (it) => it.x);
    const right = most + step + pen.measure(dot.title, { bold: true }) < pen.width;
    return { dot, middle, right, near: right ? most + step : least - step };
  });
}

function losses(pen, { rows: all, edges, chosen }, area) {
  const { rem } = pen;
  const rows = d3.sort(
    all.filter((it) => it.heights),
    (it) => it.wagered,
  );
  const top = area.y + legend(pen, edges, area.x + 4.4 * rem, area.y, area.w - 5 * rem) + 0.6 * rem;
  const box = { x: area.x + 4.4 * rem, y: top, w: area.w - 5.1 * rem, h: area.y + area.h - top - AXIS * rem };
  const sign = d3.sum(rows, (it) => it.loss) < 0 ? -1 : 1;
  const x = scaleOf({ low: 0 }, [1.3 * rows.at(-1).wagered], [box.x, box.x + box.w]);
  const reach = rows.flatMap(({ loss, error }) => [sign * loss - error, 1.1 * sign * loss + error]);
  const y = scaleOf({}, [0, ...reach], [box.y + box.h, box.y]);
  leftAxis(pen, box, y, { label: sign > 0 ? "Mean loss" : "Mean gain" });
  bottomAxis(pen, box, x, { label: "Mean money wagered" });
  if (pen.covered) return;
  for (const { slope, colour, style } of [...edges].reverse()) {
    const ends = x.domain().map((wagered) => [x(wagered), y(sign * slope * wagered)]);
    pen.clip(box, () => pen.line(ends, { stroke: colour, width: 2, dash: style === "dashed" ? [6, 4] : null }));
  }
  const dots = rows.map((it) => ({ ...it, x: x(it.wagered), y: y(sign * it.loss) }));
  for (const { dot, middle, right, near } of named(pen, box, dots)) {
    const [fill, bold] = dot.name === chosen ? ["now", true] : ["ink", false];
    const ends = [-dot.error, dot.error].map((error) => [dot.x, y(sign * dot.loss + error)]);
    if (dot.error) pen.line(ends, { stroke: fill, width: 1.5 });
    pen.line(
      [
        [dot.x, dot.y],
        [near + (right ? -2 : 2), middle],
      ],
      { stroke: "ghost" },
    );
    pen.circle(dot.x, dot.y, 5.5, { fill, stroke: "paper", width: 1.5 });
    pen.text(dot.title, near, middle, { fill, bold, halo: true, align: right ? "left" : "right" });
  }
}

export default {
  height({ width, rem, room }, { rows }) {
    const least = (3.7 * rows.length + AXIS) * rem;
    return stacked(width, rem) ? least + (STACKED_PLOT + 1) * rem : Math.max(least, Math.min(room, 34 * rem));
  },
  draw(pen, numbers) {
    const { width, height, rem } = pen;
    if (stacked(width, rem)) {
      shapes(pen, numbers, { w: width, h: height - (STACKED_PLOT + 1) * rem });
      return losses(pen, numbers, { x: 0, y: height - STACKED_PLOT * rem, w: width, h: STACKED_PLOT * rem });
    }
    const w = 0.58 * width;
    shapes(pen, numbers, { w, h: height });
    losses(pen, numbers, { x: w + rem, y: 0, w: width - w - rem, h: height });
  },
};
