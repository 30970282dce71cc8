// One game of the duel: the purse after each throw, against the mean of all games, which climbs to the price.

import { SMALL, bottomAxis, leftAxis, legend } from "lab/axes.js";
import { drawThrow, replay, stageHeight } from "../mosaic/replay.js";

const KEY = [
  { name: "this game", colour: "blue", style: "bar" },
  { name: "mean of all games", colour: "now" },
];

/** The price and the ghost's as rules across the picture. One that is off the scale is only named, at the top. */
function drawLevels(pen, box, y, price, ghost) {
  const line = 1.15 * pen.rem;
  const draw = ({ value, text, name }, colour, taken) => {
    const shown = value !== null && value <= y.domain()[1];
    const level = shown ? y(value) : box.y + line / 2;
    if (shown)
      pen.line(
        [
          [box.x, level],
          [box.x + box.w, level],
        ],
        { stroke: colour, width: 2, dash: [6, 4] },
      );
    const above = level - line / 2;
    const under = above > taken && level + line < box.y + box.h; // out of the way of the curve
    const clear = under ? level + line / 2 : Math.abs(above - taken) < line ? taken - line : above;
    const style = { ...(colour === "ghost" ? SMALL : { fill: colour, bold: true }), align: "right", halo: true };
    pen.text(`${shown ? "" : "↑ "}${name} ${text}`, box.x + box.w, clear, style);
    return clear;
  };
  const taken = draw(price, "now");
  if (ghost.text !== price.text) draw(ghost, "ghost", taken);
}

/** A throw's column: what the purse held, and the new pay growing on top. The tie's column is the take. */
function drawColumn(pen, left, w, y, before, after, tie) {
  pen.rect(left, y(before), w, y(0) - y(before), { fill: tie ? "ink" : "blue", alpha: tie ? 0.85 : 0.3 });
  if (after > before) pen.rect(left, y(after), w, y(before) - y(after), { fill: "blue" });
  else pen.rect(left, y(before) - 3, w, 3, { fill: tie ? "ink" : "red" });
  return w > 1.1 * pen.rem && y(before) - y(after) > pen.rem;
}

function draw(pen, { game, purses, story, toCome, throws, mean, over, price, ghost }, view) {
  const { rem } = pen;
  const at = replay(game, view);
  const top = legend(pen, KEY.slice(0, pen.covered ? 1 : 2), 4.4 * rem, 0, pen.width - 4.4 * rem) + 0.8 * rem;
  const box = { x: 4.4 * rem, y: top, w: pen.width - 4.6 * rem, h: pen.height - top - 6.7 * rem };
  const growing = at.landed === at.thrown ? at.effect : 1;
  const purse = at.landed && d3.interpolateNumber(purses[at.landed - 1], purses[at.landed])(growing);
  const last = Math.max(throws, at.thrown);
  const levels = [price.value, ghost.value].filter((it) => it !== null && it <= 4 * mean[last]);
  const x = d3.scaleLinear([0, last + 0.5], [box.x, box.x + box.w]);
  const highest = Math.max(4, 1.2 * purse, pen.covered ? 0 : 1.5 * d3.max([mean[last], ...levels]));
  const y = d3.scaleLinear([0, highest], [box.y + box.h, box.y]);
  leftAxis(pen, box, y, { label: "Purse", whole: true });
  bottomAxis(pen, box, x, { label: "Throws", whole: true });
  const w = (x(1) - x(0)) * (last > 60 ? 1 : 0.82);
  const pays = [];
  for (let count = 1; count <= at.landed; count++) {
    const [before, after] = [purses[count - 1], count === at.landed ? purse : purses[count]];
    const roomy = drawColumn(pen, x(count) - w / 2, w, y, before, after, over && count === game.rolls.length);
    if (roomy) pays.push([`+${purses[count] - before}`, x(count), y(after) + 0.6 * rem]);
  }
  if (!pen.covered) {
    pen.line(
      mean.slice(0, last + 1).map((it, count) => [x(count), y(it)]),
      { stroke: "now", width: 2.5 },
    );
    drawLevels(pen, box, y, price, ghost);
  }
  for (const pay of pays) pen.text(...pay, { fill: "paper", bold: true, align: "center", most: w, given: true });
  if (at.landed) {
    const [text, style] = [d3.format(",")(purses[at.landed]), { size: 1.6, bold: true, align: "center", halo: true }];
    const half = pen.measure(text, style) / 2;
    pen.text(text, Math.max(box.x + half, Math.min(x(at.landed), pen.width - half)), y(purse) - 1.1 * rem, style);
  }
  const small = pen.covered ? "What is still to come?" : toCome;
  drawThrow(pen, game, at, ["red", "blue"], { small, ...story[at.landed] });
}

export default { height: (space) => stageHeight(space, 2.8), draw };
