// One game of the duel: the purse after each throw, against what a game is worth.

import { SMALL, bottomAxis, leftAxis } from "lab/axes.js";
import { drawThrow, replay, stageHeight } from "../mosaic/replay.js";

const FEWEST_THROWS = 8;

/** A rule across the picture. One that is off the scale is only named, at the top. */
function drawLevel(pen, box, y, { value, label }, colour, align) {
  const shown = value !== null && value <= y.domain()[1];
  if (shown) pen.line([[box.x, y(value)], [box.x + box.w, y(value)]], { stroke: colour, width: 2, dash: [6, 4] });
  const style = colour === "ghost" ? SMALL : { fill: colour, bold: true };
  const x = align === "right" ? box.x + box.w : box.x + 4;
  pen.text(shown ? label : `↑ ${label}`, x, (shown ? y(value) : box.y) - 0.65 * pen.rem, { ...style, align, halo: true });
}

/** A throw's column: what the purse held, and the new pay growing on top. The tie's column is the take. */
function drawColumn(pen, left, w, y, before, after, tie) {
  const { rem } = pen;
  pen.rect(left, y(before), w, y(0) - y(before), { fill: tie ? "ink" : "blue", alpha: tie ? 0.85 : 0.3 });
  if (after > before) pen.rect(left, y(after), w, y(before) - y(after), { fill: "blue" });
  else pen.rect(left, y(before) - 3, w, 3, { fill: tie ? "ink" : "red" });
  return w > 1.2 * rem && y(before) - y(after) > rem;
}

function draw(pen, { game, purses, story, over, price, ghost }, view) {
  const { rem } = pen;
  const at = replay(game, view);
  const box = { x: 4.4 * rem, y: 1.5 * rem, w: pen.width - 4.6 * rem, h: pen.height - 8.2 * rem };
  const growing = at.landed === at.thrown ? at.effect : 1;
  const purse = at.landed && d3.interpolateNumber(purses[at.landed - 1], purses[at.landed])(growing);
  const levels = [price.value, ghost.value].filter((it) => it < 1e4);
  const x = d3.scaleLinear([0.5, Math.max(FEWEST_THROWS, at.thrown) + 0.5], [box.x, box.x + box.w]);
  const y = d3.scaleLinear([0, Math.max(4, 1.2 * purse, 2 * (d3.max(levels) ?? 0))], [box.y + box.h, box.y]);
  leftAxis(pen, box, y, { label: "Purse", whole: true });
  bottomAxis(pen, box, x, { label: "Throw", whole: true });
  const w = (x(1) - x(0)) * (at.thrown > 60 ? 1 : 0.82);
  for (let count = 1; count <= at.landed; count++) {
    const [before, after] = [purses[count - 1], count === at.landed ? purse : purses[count]];
    const roomy = drawColumn(pen, x(count) - w / 2, w, y, before, after, over && count === game.rolls.length);
    const style = { fill: "paper", bold: true, align: "center", most: w };
    if (roomy) pen.text(`+${purses[count] - before}`, x(count), y((before + after) / 2), style);
  }
  if (ghost.label.split(" ").at(-1) !== price.label.split(" ").at(-1)) drawLevel(pen, box, y, ghost, "ghost", "left");
  drawLevel(pen, box, y, price, "now", "right");
  if (at.landed) {
    const [text, style] = [d3.format(",")(purses[at.landed]), { size: 1.6, bold: true, align: "center", halo: true }];
    pen.text(text, Math.min(x(at.landed), pen.width - pen.measure(text, style) / 2), y(purse) - 1.1 * rem, style);
  }
  drawThrow(pen, { x: 0, y: pen.height - 3.7 * rem, w: pen.width, h: 3.7 * rem }, game, at, ["red", "blue"], story[at.landed]);
}

export default { height: (space) => stageHeight(space, 2.8), draw };
