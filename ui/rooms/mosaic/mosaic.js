// A throw as a square. Each cell's area is its chance; beneath are the numbers read off it, and the ghost's square.

import { SMALL, inside, readOut, short } from "lab/axes.js";
import { replay, stageHeight } from "./replay.js";

const FULL = 0.62;
const TINT = 0.1;

/** A box for each cell that can be rolled. Each column has its own rows, so the dice need not be independent. */
function layOut({ columns, rows, chances, kinds, cells }, { x, y, w: side }) {
  const boxes = [];
  let left = x;
  columns.forEach((first, column) => {
    const own = chances.slice(column * rows.length, (column + 1) * rows.length);
    const width = d3.sum(own);
    let bottom = y + side;
    own.forEach((chance, row) => {
      if (!chance) return;
      const h = (side * chance) / width;
      const kind = kinds[cells[column * rows.length + row]];
      bottom -= h;
      boxes.push({ x: left, y: bottom, w: side * width, h, first, second: rows[row], column, chance, kind });
    });
    left += side * width;
  });
  return boxes;
}

/** The strong and the faint form of a colour, worked out once a drawing. */
function shades(pen) {
  const known = {};
  const shade = (colour, share) => (known[`${colour}${share}`] ??= pen.mix("paper", colour, share));
  return (colour, filled) => shade(colour, filled ? (colour === "ink" ? 0.85 : FULL) : TINT);
}

function drawCells(pen, boxes, shade, seam) {
  for (const { x, y, w, h, kind } of boxes) {
    const [across, down] = [w - Math.min(seam, w / 4), h - Math.min(seam, h / 4)];
    const level = down * kind.filled;
    if (kind.filled < 1) pen.rect(x, y, across, down - level, { fill: shade(kind.ground, false) });
    if (level) pen.rect(x, y + down - level, across, level, { fill: shade(kind.colour, true) });
  }
}

function drawLabels(pen, boxes) {
  for (const { x, y, w, h, kind } of boxes) {
    const fits = (size) => h > 1.1 * size * pen.rem && w > pen.measure(kind.label, { size, bold: true }) + 4;
    const size = kind.label && [1.3, 1, 0.8].find(fits);
    const fill = kind.colour === "ink" ? "paper" : "ink";
    if (size) pen.text(kind.label, x + w / 2, y + h / 2, { size, bold: true, align: "center", fill });
  }
}

/** Of labels that would overlap, the one with the longer stretch of the edge is kept. */
function uncrowded(stretches, size) {
  const kept = [];
  for (const it of d3.sort(stretches, (it) => -Math.round(it.length))) {
    if (it.length > 2 && kept.every((other) => Math.abs(other.middle - it.middle) >= size)) kept.push(it);
  }
  return kept;
}

function drawFaces(pen, square, boxes, { now, colours }) {
  const count = Math.max(now.columns.length, now.rows.length);
  const size = Math.max(0.9 * pen.rem, Math.min(1.4 * pen.rem, square.w / count - 1.5));
  const numeral = count > 8;
  const columns = d3.groups(boxes, (it) => it.column).map(([, own]) => own);
  const across = columns.map(([it]) => ({ middle: it.x + it.w / 2, length: it.w, spots: it.first }));
  const faceless = now.rows[0] === null;
  for (const { middle, spots } of uncrowded(across, size)) {
    pen.face(middle - size / 2, square.y + square.h + 3, size, spots, { fill: faceless ? "quiet" : colours[0], numeral });
  }
  const beside = columns.find(([it]) => it.w > 2) ?? columns[0];
  const up = beside.map((it) => ({ middle: it.y + it.h / 2, length: it.h, spots: it.second }));
  for (const { middle, spots } of faceless ? [] : uncrowded(up, size)) {
    pen.face(square.x - size - 4, Math.max(0, middle - size / 2), size, spots, { fill: colours[1], numeral });
  }
}

function drawKeys(pen, box, keys, shade) {
  const { rem } = pen;
  const step = box.w / keys.length;
  keys.forEach(({ label, value, colour, filled, sign }, at) => {
    const [x, indent] = [box.x + at * step, colour ? 1.05 * rem : 0];
    const swatch = { fill: colour && shade(colour, filled), stroke: "ghost" };
    if (colour) pen.rect(x + 0.5, box.y + 0.6 * rem, 0.8 * rem, 0.8 * rem, swatch);
    pen.text(label, x + indent, box.y + rem, { most: step - indent - 5 });
    const style = { size: 1.35, bold: true, fill: colour ? "ink" : "now", most: step - 6 };
    pen.text(`${sign} ${value}`.trim(), x, box.y + 2.45 * rem, style);
  });
}

function drawGhost(pen, box, ghost, shade) {
  const square = { x: box.x + box.w - box.h, y: box.y, w: box.h };
  drawCells(pen, layOut(ghost, square), shade, ghost.cells.length > 64 ? 0 : 0.75);
  pen.rect(square.x, square.y, box.h, box.h, { fill: "paper", alpha: 0.35 });
  const style = { ...SMALL, align: "right", most: box.w - box.h - 6 };
  pen.text(ghost.label, square.x - 5, box.y + pen.rem, style);
  pen.text(ghost.value, square.x - 5, box.y + 2.45 * pen.rem, { ...style, size: 1.05, bold: true });
}

function draw(pen, numbers, view) {
  const { rem } = pen;
  const { game } = numbers;
  const side = Math.floor(Math.min(pen.width - 1.8 * rem, pen.height - 5.7 * rem));
  const square = { x: 1.7 * rem, y: 2, w: side, h: side };
  const [boxes, shade] = [layOut(numbers.now, square), shades(pen)];
  drawCells(pen, boxes, shade, numbers.now.cells.length > 64 ? 1 : 2);
  drawLabels(pen, boxes);
  drawFaces(pen, square, boxes, numbers);

  const foot = { x: 0, y: side + 2.2 * rem, w: Math.min(pen.width, Math.max(side + 1.7 * rem, 27 * rem)), h: 3.4 * rem };
  const ghostWidth = 7.6 * rem;
  drawKeys(pen, { ...foot, w: foot.w - ghostWidth }, numbers.keys, shade);
  drawGhost(pen, { ...foot, x: foot.w - ghostWidth, w: ghostWidth }, numbers.ghost, shade);

  const [first, second, total] = game.rolls[Math.min(replay(game, view).landed, game.marks ?? Infinity) - 1] ?? [];
  const hit = boxes.find((it) => (game.faces ? it.first === first && it.second === second : it.first === total));
  if (hit) pen.rect(hit.x, hit.y, hit.w - 1, hit.h - 1, { stroke: "now", width: 4 });

  const under = boxes.find((it) => inside(it, view.pointer));
  if (!under) return;
  const pair = under.second === null ? under.first : `${under.first} and ${under.second}`;
  pen.rect(under.x, under.y, under.w - 1, under.h - 1, { stroke: "ink", width: 1.5 });
  readOut(pen, view.pointer.x, view.pointer.y, [{ text: `${pair}: ${short(100 * under.chance)}%` }, { text: under.kind.says }]);
}

export default { height: (space) => stageHeight(space), hover: true, draw };
