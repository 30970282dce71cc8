// How the night ends: the chance of each final bankroll, with the ghost's outline over it.

import { bottomAxis, inside, leftAxis, legend, readOut, short } from "lab/axes.js";
import { drawMark } from "lab/painters/lines.js";

import { drawBars, moneyScale } from "./bars.js";
import { height, sayGame } from "./course.js";

const TALL = 5; // a bar of so many percent says its height

function drawStart(pen, box, x, start) {
  pen.line(
    [
      [x(start), box.y + 2.5 * pen.rem],
      [x(start), box.y + box.h],
    ],
    { stroke: "ghost", width: 1.5 },
  );
  pen.text("start", x(start), box.y + 1.9 * pen.rem, { align: "center", fill: "quiet", bold: true, halo: true });
}

/** The tallest first, and none beside a taller one. */
function sayHeights(pen, bars, heights, x, y) {
  const taken = [];
  for (const at of d3.sort(d3.range(heights.length), (it) => -heights[it])) {
    const across = x(bars.at[at]);
    if (heights[at] < TALL) return;
    if (taken.every((it) => Math.abs(it - across) > 3 * pen.rem)) {
      const style = { align: "center", bold: true, halo: true };
      pen.text(`${short(heights[at], 3)}%`, across, y(heights[at]) - 0.7 * pen.rem, style);
    }
    taken.push(across);
  }
}

function draw(pen, { bars, heights, errors, ghost, ghostName, mean, game }, { pointer, saving }) {
  const { rem } = pen;
  const entries = [
    { name: bars.grouped ? "not ahead" : "behind", colour: "loss", style: "bar" },
    { name: "ahead", colour: "gain", style: "bar" },
    ...(ghost ? [{ name: ghostName, colour: "ink", style: "outline" }] : []),
  ];
  const top = legend(pen, entries, 4.4 * rem, 0, pen.width - 5 * rem) + 0.6 * rem;
  const box = { x: 4.4 * rem, y: top, w: pen.width - 5.1 * rem, h: pen.height - top - (saving ? 4.2 : 2.7) * rem };
  const x = moneyScale(bars, box);
  const tallest = d3.max([...heights, ...(ghost ?? [])]);
  const y = d3.scaleLinear([0, tallest], [box.y + box.h, box.y + 3.7 * rem]);
  leftAxis(pen, box, y, { label: "Chance", unit: "%" });
  bottomAxis(pen, box, x, bars);
  if (pen.covered) return drawStart(pen, box, x, bars.start); // the bars' heights are the answer
  drawBars(pen, bars, heights, x, y);
  if (ghost) drawBars(pen, bars, ghost, x, y, { stroke: "ink", width: 1.25, alpha: 0.6 });
  errors?.forEach((error, at) => {
    const ends = [Math.max(0, heights[at] - error), heights[at] + error];
    if (y(0) - y(error) > 2)
      pen.line(
        ends.map((end) => [x(bars.at[at]), y(end)]),
        { width: 1.5 },
      );
  });
  drawMark(pen, box, x, y, { label: `mean ${short(mean)}`, x: mean, y: null, colour: "now" });
  drawStart(pen, box, x, bars.start);
  sayHeights(pen, bars, heights, x, y);
  if (saving) sayGame(pen, game);
  if (!inside(box, pointer)) return;
  const at = d3.minIndex(bars.at, (amount) => Math.abs(x(amount) - pointer.x));
  const [from, to] = [-0.5, 0.5].map((side) => short(bars.at[at] + side * bars.width, 6));
  readOut(pen, x(bars.at[at]), pointer.y, [
    { text: bars.grouped ? `Over ${from}, up to ${to}` : `Ends with ${short(bars.at[at], 6)}` },
    { text: `these dice: ${short(heights[at])}%`, fill: "now" },
    ...(ghost ? [{ text: `${ghostName}: ${short(ghost[at])}%`, fill: "quiet" }] : []),
  ]);
}

export default { height, hover: true, draw };
