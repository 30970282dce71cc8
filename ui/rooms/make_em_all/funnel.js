// The running share of wins, inside the funnel that holds 19 runs in 20.

import { legend } from "lab/axes.js";
import { drawLines, drawSeries } from "lab/painters/lines.js";
import { fitted, since } from "./replay.js";

const DRAWING_MS = 1200;

function draw(pen, numbers, view) {
  const [funnel, run] = numbers.series;
  const share = since(view, "played", numbers.played, DRAWING_MS);
  const unseen = run ? [{ ...run, x: run.x.map(() => null) }] : []; // it sets the scale before it is drawn
  const { box, x, y } = drawLines(pen, { ...numbers, series: [funnel, ...unseen], marks: [] }, { pointer: null });
  const rule = (level, style) =>
    y(level) >= box.y &&
    y(level) <= box.y + box.h &&
    pen.line(
      [
        [box.x, y(level)],
        [box.x + box.w, y(level)],
      ],
      style,
    );
  const [exact, ghost] = [numbers.marks.at(-1), numbers.marks.at(-2)];
  if (ghost) rule(ghost.y, { stroke: "ghost", width: 2, dash: [5, 4] });
  if (ghost)
    legend(
      pen,
      [{ name: numbers.ghostName, colour: "ghost", style: "dashed" }],
      box.x + box.w - 6.5 * pen.rem,
      box.y,
      box.w,
    );
  rule(exact.y, { stroke: "ink", width: 1.5 });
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
