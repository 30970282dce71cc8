// A bar for each face of each die, with a tick for what it is compared with.

import { SMALL } from "lab/axes.js";
import { pipsOf } from "lab/pen.js";

const HEAD = 1.6; // a die's name, in rem
const LINE = 1.15;

function layOut(width, rem, { dice, axis }) {
  const columns = Math.max(1, Math.min(dice.length, Math.floor(width / (12.5 * rem))));
  const rows = d3.range(0, dice.length, columns).map((at) => dice.slice(at, at + columns));
  const faces = rows.map((row) => d3.max(row, (die) => die.faces.length));
  const step = (d3.sum(faces) > 14 ? 1.15 : rows.length > 1 ? 1.38 : 1.8) * rem;
  const tops = d3.cumsum([0, ...faces.map((count) => HEAD * rem + count * step + 0.3 * rem)]);
  const foot = (1 + Math.ceil((0.5 * rem * axis.length) / width)) * LINE * rem;
  return { columns, step, tops, height: tops.at(-1) + foot };
}

function wrapped(pen, text) {
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = lines.length && `${lines.at(-1)} ${word}`;
    if (longer && pen.measure(longer, SMALL) <= pen.width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function draw(pen, numbers) {
  const { rem } = pen;
  const { dice, axis } = numbers;
  const { columns, step, tops } = layOut(pen.width, rem, numbers);
  const [least, most] = d3.extent([0, ...dice.flatMap((die) => [...die.values, ...(die.ticks ?? [])])]);
  const reach = Math.max(-least, most) || 1;
  const width = (pen.width + 1.2 * rem) / columns - 1.2 * rem;
  dice.forEach(({ label, colour, faces, values, texts, ticks }, place) => {
    const [left, top] = [(place % columns) * (width + 1.2 * rem), tops[Math.floor(place / columns)] + HEAD * rem];
    const x = d3.scaleLinear([least < 0 ? -reach : 0, reach], [left + 5.5 * rem, left + width - 2]);
    pen.text(label, left, top - 0.7 * rem, { fill: colour, bold: true, most: width });
    pen.rect(Math.round(x(0)), top, 1, faces.length * step, { fill: "ghost" });
    const numeral = faces.length > 8 || !faces.every(pipsOf);
    faces.forEach((spots, at) => {
      const [middle, size] = [top + (at + 0.5) * step, Math.min(step - 2, 1.2 * rem)];
      const [from, to] = d3.extent([x(0), x(values[at] ?? 0)]);
      pen.face(left, middle - size / 2, size, spots, { fill: colour, numeral });
      pen.text(pen.covered ? "?" : texts[at], left + 5.1 * rem, middle, { align: "right", most: 3.7 * rem });
      if (pen.covered) return; // the bars are the answer
      pen.rect(from, middle - 0.28 * step, to - from, 0.56 * step, { fill: colour });
      if (ticks?.[at] != null) pen.rect(x(ticks[at]) - 1, middle - 0.4 * step, 2, 0.8 * step, { fill: "ink" });
    });
  });
  const lines = wrapped(pen, axis);
  lines.forEach((line, at) => pen.text(line, 0, tops.at(-1) + (at + 0.5) * LINE * rem, SMALL));
  if (!dice[0].ticks || pen.covered) return;
  const middle = tops.at(-1) + (lines.length + 0.5) * LINE * rem;
  pen.rect(1, middle - 0.45 * rem, 2, 0.9 * rem, { fill: "ink" });
  pen.text(numbers.ticks, 0.6 * rem, middle, SMALL);
}

export default { height: ({ width, rem }, numbers) => layOut(width, rem, numbers).height, draw };
