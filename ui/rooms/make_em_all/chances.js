// The chance of winning after each roll so far, and a fan of where the next roll may take it.

import { bottomAxis, leftAxis, scaleOf } from "lab/axes.js";
import { drawGhostKey } from "./marks.js";
import { fitted, replayed } from "./replay.js";

/** Labels at about these heights: near ones are joined, so that none covers another. */
function labels(next, y, gap) {
  const joined = [];
  for (const { totals, value } of d3.sort(next, (it) => y(it.value))) {
    const last = joined.at(-1);
    if (last && y(value) - last.y < gap) last.totals.push(...totals);
    else joined.push({ y: y(value), totals: [...totals], lost: !value });
  }
  return joined.map((it) => ({ ...it, text: d3.sort(it.totals).join(", ") }));
}

function draw(pen, { replay, totals, values, ghost, names, next }, view) {
  const { rem } = pen;
  const { landed, done } = replayed(replay, view);
  const [shown, fan] = [values.slice(0, landed + 1), done ? next : []];
  const box = { x: 4.4 * rem, y: 1.2 * rem, w: pen.width - 4.6 * rem, h: pen.height - 3.9 * rem };
  const right = box.x + box.w - (next.length ? 7.5 : 0.8) * rem;
  const x = d3.scaleLinear([0, totals.length + (next.length ? 1 : 0) || 1], [box.x + 0.6 * rem, right]);
  const heights = [...shown, ...fan.map((it) => it.value)];
  const ghosts = ghost.slice(0, landed + 1).filter((it) => it < (5 * d3.max(heights) || Infinity));
  const y = scaleOf({ low: 0, high: null }, [d3.max([...heights, ...ghosts]) || 1], [box.y + box.h, box.y]);
  leftAxis(pen, box, y, { label: "Chance of winning", unit: "%" });
  bottomAxis(pen, box, x, { label: "Roll", whole: true });

  const [here, reach] = [[x(landed), y(shown[landed])], Math.max(x(landed + 1), x(landed) + 1.5 * rem)];
  for (const { chance, value } of fan) {
    const style = { stroke: value ? "now" : "loss", width: 1 + 16 * Math.min(chance, 0.4), alpha: 0.4 };
    pen.line([here, [reach, y(value)]], style);
  }
  for (const it of labels(fan, y, 0.95 * rem)) {
    const style = { bold: true, halo: true, given: true, fill: it.lost ? "loss" : "ink", most: pen.width - reach - 6 };
    pen.text(it.text, reach + 5, Math.min(it.y, box.y + box.h - 0.5 * rem), style);
  }
  const points = (of) => of.slice(0, landed + 1).map((value, roll) => [x(roll), Math.max(-1e4, y(value))]);
  pen.clip({ x: 0, y: box.y - 5, w: pen.width, h: box.h + 12 }, () => {
    pen.line(points(ghost), { stroke: "ghost", width: 2, dash: [5, 4] });
    pen.circle(...points(ghost)[landed], 4.5, { stroke: "ghost", width: 2 });
  });
  if (ghost[0] !== values[0]) drawGhostKey(pen, pen.width, 0.5 * rem, names[1], y(ghost[0]) >= box.y);
  pen.line(points(values), { stroke: "now", width: 3 });
  if (x(1) - x(0) > 1.1 * rem) {
    points(values).forEach(([across, up], roll) => {
      pen.circle(across, up, 3.5, { fill: "now" });
      if (roll) pen.text(totals[roll - 1], across, up - 0.8 * rem, { align: "center", halo: true });
    });
  }
  pen.circle(...here, 6, { fill: "now", stroke: "paper", width: 2 });
}

export default { height: fitted(9, 24), draw };
