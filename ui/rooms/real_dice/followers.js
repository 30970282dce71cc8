// What follows what. A filled disc came more often than chance gives, and a ring less often; the diagonal is repeats.

import { SMALL, bottomAxis, inside, readOut, scaleOf, short } from "lab/axes.js";

const FULL = 4; // standard deviations at which a mark fills its cell
const NOTABLE = 2;

const sideOf = (width, rem) => Math.min(19 * rem, width - 4.6 * rem);
const stacked = (width, rem) => width < 42 * rem;

function mark(pen, x, y, step, residual, colour) {
  const radius = 0.44 * step * Math.sqrt(Math.min(1, Math.abs(residual) / FULL));
  const alpha = Math.abs(residual) < NOTABLE ? 0.45 : 1;
  pen.circle(x, y, radius, residual > 0 ? { fill: colour, alpha } : { stroke: "ink", width: 1.5, alpha });
}

function grid(pen, box, { labels, residuals, noun, colour }) {
  const { rem } = pen;
  const step = box.w / labels.length;
  const size = Math.min(1.25 * rem, 0.8 * step);
  const pips = noun === "face" && labels.every((label) => label <= 6);
  const every = Math.ceil((d3.max(labels, (label) => pen.measure(label, SMALL)) + 5) / step);
  labels.forEach((label, row) => {
    const [x, y] = [box.x + (row + 0.5) * step, box.y + (row + 0.5) * step];
    pen.rect(x - step / 2, y - step / 2, step, step, { fill: "ghost", alpha: 0.2 });
    residuals[row].forEach((residual, at) => mark(pen, box.x + (at + 0.5) * step, y, step, residual, colour));
    if (pips) {
      pen.face(x - size / 2, box.y + box.h + 4, size, +label, { fill: colour });
      pen.face(box.x - size - 4, y - size / 2, size, +label, { fill: colour });
    } else if (row % every === 0) {
      pen.text(label, x, box.y + box.h + 0.85 * rem, { ...SMALL, align: "center" });
      pen.text(label, box.x - 5, y, { ...SMALL, align: "right", most: 2.7 * rem });
    }
  });
  pen.rect(box.x, box.y, box.w, box.h, { stroke: "rule" });
  pen.text("The next throw", box.x + box.w / 2, box.y + box.h + 2.2 * rem, { align: "center" });
  pen.text("The last throw", box.x - 3.5 * rem, box.y + box.h / 2, { align: "center", turn: -90 });
}

function key(pen, x, y, colour) {
  const { rem } = pen;
  const lines = ["more often than chance gives", "less often", "the same again: a repeat"];
  const middle = (at) => y + (0.8 + 1.7 * at) * rem;
  lines.forEach((text, at) => pen.text(text, x + 2 * rem, middle(at)));
  [FULL, -FULL].forEach((residual, at) => mark(pen, x + 0.7 * rem, middle(at), 1.4 * rem, residual, colour));
  pen.rect(x, y + 3.5 * rem, 1.4 * rem, 1.4 * rem, { fill: "ghost", alpha: 0.2 });
  pen.text("Faint marks are within 2 standard deviations.", x, y + 5.9 * rem, { most: pen.width - x });
}

function gauge(pen, box, { repeats: { seen, low, high }, colour }) {
  const { rem } = pen;
  const margin = (high - low + 2) / 2;
  const ends = [Math.max(0, Math.min(seen, low) - margin), Math.max(seen, high) + margin];
  const x = scaleOf({}, ends, [box.x, box.x + box.w]);
  const label = (text, at, y, style) => {
    const half = pen.measure(text, style) / 2;
    pen.text(text, Math.max(box.x + half, Math.min(x(at), box.x + box.w - half)), y, { align: "center", ...style });
  };
  pen.rect(x(low), box.y + 1.5 * rem, Math.max(2, x(high) - x(low)), box.h - 1.5 * rem, { fill: "ghost", alpha: 0.3 });
  label("chance, 19 times in 20", (low + high) / 2, box.y + 0.7 * rem, {});
  pen.circle(x(seen), box.y + box.h - 0.9 * rem, 0.5 * rem, { fill: colour });
  label(`seen: ${short(seen, 12)}`, seen, box.y + box.h - 2.2 * rem, { bold: true, fill: colour });
  bottomAxis(pen, box, x, { label: "Repeats", whole: true });
}

function draw(pen, numbers, { pointer }) {
  const { rem, width } = pen;
  const side = sideOf(width, rem);
  const box = { x: 4.2 * rem, y: 2, w: side, h: side };
  const [x, y] = stacked(width, rem) ? [0.6 * rem, side + 3.4 * rem] : [side + 7.5 * rem, 0];
  grid(pen, box, numbers);
  key(pen, x, y, numbers.colour);
  gauge(pen, { x, y: pen.height - 7.7 * rem, w: width - x - 0.6 * rem, h: 4.8 * rem }, numbers);
  if (!inside(box, pointer)) return;
  const { labels, seen, expected } = numbers;
  const cell = (offset) => Math.min(labels.length - 1, Math.floor((offset * labels.length) / side));
  const [row, column] = [cell(pointer.y - box.y), cell(pointer.x - box.x)];
  const times = `${labels[row]}, then ${labels[column]}: ${short(seen[row][column], 12)} times`;
  readOut(pen, pointer.x, pointer.y, [{ text: times }, { text: `chance gives ${short(expected[row][column], 3)}` }]);
}

const height = ({ width, rem }) => sideOf(width, rem) + (stacked(width, rem) ? 18 : 3) * rem;

export default { height, hover: true, draw };
