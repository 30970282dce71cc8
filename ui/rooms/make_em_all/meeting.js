// The Poisson weights over the DP's curve. Their weighted sum is the integral's curve at t.

import { drawLines } from "lab/painters/lines.js";
import { fitted } from "./replay.js";

function drawWeights(pen, box, x, { counts, weights }) {
  const y = d3.scaleLinear([0, d3.max(weights)], [0, 0.3 * box.h]);
  const wide = Math.max(1.5, 0.8 * (x(counts[1]) - x(counts[0])));
  const bars = (path) => counts.forEach((n, at) => path.rect(x(n) - wide / 2, box.y + box.h, wide, -y(weights[at])));
  pen.shape(bars, { fill: "first", alpha: 0.7 });
}

function draw(pen, numbers, view) {
  const { rem, width, height } = pen;
  const weights = { name: "Poisson, own scale", x: [], y: [], colour: "first", style: "area" };
  const area = { x: 0, y: 0, w: width, h: height - 4.4 * rem };
  const { box, x } = drawLines(pen, { ...numbers, series: [...numbers.series, weights] }, view, area);
  drawWeights(pen, box, x, numbers);
  pen.rect(0, height - 4.1 * rem, width, 4.1 * rem, { fill: "card", radius: 6 });
  numbers.sums.forEach(([name, value], at) => {
    const y = height - (3.3 - 1.25 * at) * rem;
    const style = { bold: true, fill: at ? "gain" : "now", align: "right", most: 0.4 * width };
    pen.text(name, 0.5 * rem, y, { most: width - 1.5 * rem - Math.min(style.most, pen.measure(value, style)) });
    pen.text(value, width - 0.5 * rem, y, style);
  });
}

export default { height: fitted(20, 44), draw };
