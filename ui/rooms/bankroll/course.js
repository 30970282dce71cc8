// The bankroll over time: bands for most nights, and a few nights by themselves.

import { drawLines } from "lab/painters/lines.js";

export const height = ({ rem, room }) => Math.min(26 * rem, room > 14 * rem ? room : 19 * rem);

function draw(pen, numbers, view) {
  const { samples, stride, span } = numbers;
  const [low, high] = d3.scaleLinear(span[0] < span[1] ? span : [span[0] - 1, span[0] + 1], []).nice(5).domain();
  const series = [...numbers.series, { name: "single nights", x: [], y: [], colour: "quiet" }];
  const { x, y } = drawLines(pen, { ...numbers, series, y: { ...numbers.y, low, high } }, view);
  const style = { stroke: "quiet", alpha: view.pointer ? 0.2 : 0.7 };
  for (const night of samples) pen.line(night.map((money, at) => [x(at * stride), y(money)]), style);
}

export default { height, hover: true, draw };
