// How the night ends: the chance of each final bankroll, with the ghost's outline over it.

import { bottomAxis, inside, leftAxis, legend, readOut, scaleOf, short } from "lab/axes.js";
import { drawMark } from "lab/painters/lines.js";

import { drawBars, moneyScale } from "./bars.js";
import { height } from "./course.js";

const TALL = 15; // a bar of so many percent says its height

function draw(pen, { bars, heights, errors, ghost, ghostName, mean }, { pointer }) {
  const { rem } = pen;
  const entries = [
    { name: "behind", colour: "loss", style: "bar" },
    { name: "ahead", colour: "gain", style: "bar" },
    ...(ghost ? [{ name: ghostName, colour: "ink", style: "outline" }] : []),
  ];
  const top = legend(pen, entries, 4.4 * rem, 0, pen.width - 5 * rem) + 0.6 * rem;
  const box = { x: 4.4 * rem, y: top, w: pen.width - 5.1 * rem, h: pen.height - top - 2.7 * rem };
  const x = moneyScale(bars, box);
  const y = scaleOf({ low: 0 }, [1.15 * d3.max([...heights, ...(ghost ?? [])])], [box.y + box.h, box.y]);
  y.domain([0, Math.min(112, y.domain()[1])]);
  leftAxis(pen, box, y, { label: "Chance", unit: "%" });
  bottomAxis(pen, box, x, bars);
  drawBars(pen, bars, heights, x, y);
  if (ghost) drawBars(pen, bars, ghost, x, y, { stroke: "ink", width: 1.25, alpha: 0.6 });
  let taken = -Infinity;
  bars.at.forEach((amount, at) => {
    const [across, chance, error] = [x(amount), heights[at], errors?.[at]];
    if (error) pen.line([[across, y(Math.max(0, chance - error))], [across, y(chance + error)]], { width: 1.5 });
    if (chance < TALL || across < taken) return;
    const label = `${short(chance, 3)}%`;
    pen.text(label, across, y(Math.max(chance, ghost?.[at] ?? 0)) - 0.7 * rem, { align: "center", bold: true, halo: true });
    taken = across + 3 * rem;
  });
  drawMark(pen, box, x, y, { label: `mean ${short(mean)}`, x: mean, y: null, colour: "now" });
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
