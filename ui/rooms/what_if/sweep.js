// Curves along a path through the dice, with markers where known dice and break-even points are.

import { drawLines } from "lab/painters/lines.js";
import { drawKey, drawMarkers } from "./markers.js";

export default {
  height: ({ rem, room }) => Math.min(36 * rem, Math.max(21 * rem, room)),
  hover: true,
  draw(pen, numbers, view) {
    const top = drawKey(pen, numbers.markers);
    const alone = numbers.series.filter((it) => it.name).length === 1; // the title names it, so it needs no legend
    const series = alone ? numbers.series.map((it) => ({ ...it, name: "" })) : numbers.series;
    const area = { x: 0, y: top, w: pen.width, h: pen.height - top };
    const { box, x, y } = drawLines(pen, { ...numbers, series }, view, area);
    drawMarkers(pen, box, x, y, numbers.markers);
  },
};
