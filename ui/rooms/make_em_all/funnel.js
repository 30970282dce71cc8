// The running share of wins, inside a funnel round the exact answer.

import { drawLines, drawSeries } from "lab/painters/lines.js";
import { drawGhostKey } from "./marks.js";
import { fitted, since } from "./replay.js";

const DRAWING_MS = 1200;

function draw(pen, numbers, view) {
  const [funnel, run] = numbers.series;
  const share = since(view, "played", numbers.played, DRAWING_MS);
  const unseen = run ? [{ ...run, x: run.x.map(() => null) }] : []; // it sets the scale before it is drawn
  const { box, x, y } = drawLines(pen, { ...numbers, series: [funnel, ...unseen] }, { pointer: null });
  const { exact, ghost } = numbers;
  const rule = (level, style) => drawSeries(pen, x, y, { x: x.domain(), y: [level, level], ...style });
  if (ghost) {
    const inSight = y(ghost.y) >= box.y && y(ghost.y) <= box.y + box.h;
    if (inSight) rule(ghost.y, { colour: "ghost", style: "dashed" });
    drawGhostKey(pen, box.x + box.w, box.y + 0.7 * pen.rem, ghost.label, inSight);
  }
  rule(exact.y, { colour: "ink" });
  if (run) {
    const before = view.state.played.before < numbers.played ? view.state.played.before : 0;
    const from = Math.max(box.x, x(Math.max(1, before)));
    const to = from + share * (x(numbers.played) - from);
    pen.clip({ x: box.x, y: 0, w: Math.max(0, to - box.x), h: box.y + box.h + 2 }, () => drawSeries(pen, x, y, run));
    if (share === 1 && to >= box.x) pen.circle(to, y(run.y.at(-1)), 5, { fill: "now", stroke: "paper", width: 2 });
  }
  const level = y(exact.y) + (y(exact.y) - box.y > 2 * pen.rem ? -1.1 : 1.1) * pen.rem;
  pen.text(exact.label, box.x + box.w, level, { bold: true, halo: true, align: "right" });
}

export default { height: fitted(11, 27), draw };
