// A bar for each way that the game can end, with the ghost's outline over it.

import { SMALL, legend } from "lab/axes.js";

const COLOURS = { win: "gain", lose: "loss", push: "ghost" };
const rowHeight = (rows) => (rows.length > 7 ? 1.65 : 2);

/** As much of the text as fits. */
export function clipped(pen, text, width, style) {
  let letters = [...text];
  while (letters.length > 2 && pen.measure(letters.join(""), style) > width) letters = [...letters.slice(0, -2), "…"];
  return letters.join("");
}

function draw(pen, { rows, ghostName }) {
  const { rem } = pen;
  const [step, bold] = [rowHeight(rows) * rem, { bold: true }];
  const widths = rows.map(({ name, detail }) => pen.measure(name, bold) + pen.measure(`  ${detail}`));
  const left = Math.min(0.5 * pen.width, Math.max(0.25 * pen.width, d3.max(widths) + 0.6 * rem));
  const right = Math.max(4 * rem, d3.max(rows, (it) => pen.measure(it.text, bold)) + 0.5 * rem);
  const most = d3.max(rows, (it) => Math.max(it.chance, it.ghost)) || 1;
  const x = d3.scaleLinear([0, most], [0, pen.width - left - right]);
  rows.forEach(({ name, result, detail, chance, ghost, text }, at) => {
    const y = (at + 0.5) * step;
    const room = Math.min(pen.measure(detail), 0.6 * left);
    pen.text(clipped(pen, name, left - room - 0.7 * rem, bold), 0, y, { ...bold, given: true });
    pen.text(detail, left - 0.4 * rem, y, { align: "right", most: room + 1, given: !detail.includes(" to ") });
    const bar = (value, style) => value && pen.rect(left, y - 0.36 * step, Math.max(1, x(value)), 0.72 * step, style);
    bar(chance, { fill: COLOURS[result] });
    bar(ghost, { stroke: "ink", width: 1.25, alpha: 0.7 });
    pen.text(text, pen.width, y, { ...bold, align: "right" });
  });
  const foot = rows.length * step;
  pen.text("Chance", pen.width, foot + 0.65 * rem, { ...SMALL, align: "right" });
  legend(pen, [{ name: ghostName, colour: "ink", style: "outline" }], left, foot, pen.width - left);
}

export default { height: ({ rem }, { rows }) => (rows.length * rowHeight(rows) + 1.4) * rem, draw };
