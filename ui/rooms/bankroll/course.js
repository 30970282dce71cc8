// The bankroll over time: bands for most nights, and a few nights by themselves.

import { drawLines } from "lab/painters/lines.js";

export const height = ({ rem, room }) => Math.min(26 * rem, room > 12 * rem ? room : 19 * rem);

/** A saved picture has no page around it to say what is played. */
export const sayGame = (pen, game) => pen.text(game, 0, pen.height - 0.7 * pen.rem, { bold: true, most: pen.width });

function draw(pen, numbers, view) {
  const { samples, stride, span } = numbers;
  const [low, high] = d3
    .scaleLinear(span[0] < span[1] ? span : [span[0] - 1, span[0] + 1], [])
    .nice()
    .domain();
  const key = (name, colour, style) => ({ name, colour, style, x: [], y: [] });
  const [wide, narrow, ...medians] = numbers.series;
  const series = [
    // Where the bands overlap they are darker, and so is the key to the narrow one.
    key(wide.name, pen.mix("paper", "now", 0.25), "bar"),
    key(narrow.name, pen.mix("paper", "now", 0.44), "bar"),
    ...[wide, narrow].map((band) => ({ ...band, name: "" })),
    ...medians,
  ].map((it) => (pen.covered ? { ...it, x: [], y: [], low: null } : it)); // single nights are left to guess from
  const across = { ...numbers.x, low: 0, high: wide.x.at(-1) };
  const area = { x: 0, y: 0, w: pen.width, h: pen.height - (view.saving ? 1.5 * pen.rem : 0) };
  const up = { ...numbers.y, low, high };
  const { box, x, y } = drawLines(pen, { ...numbers, series, x: across, y: up }, view, area);
  if (view.saving) sayGame(pen, numbers.game);
  const style = { stroke: "quiet", alpha: view.pointer ? 0.2 : 0.55 };
  for (const night of samples)
    pen.line(
      night.map((money, at) => [x(at * stride), y(money)]),
      style,
    );
  if (view.pointer || !samples.length) return;
  // The first night is named where it strays furthest, away from the edges.
  const [night] = samples;
  const at = d3.greatest(d3.range(night.length >> 2, 0.75 * night.length), (it) => Math.abs(night[it] - night[0]));
  const beside = y(night[at]) + (night[at] > night[0] ? -0.6 : 0.6) * pen.rem;
  const level = Math.max(box.y + 0.7 * pen.rem, Math.min(beside, box.y + box.h - 0.7 * pen.rem));
  pen.text("one night", x(at * stride), level, { fill: "quiet", align: "center", halo: true });
}

export default { height, hover: true, draw };
