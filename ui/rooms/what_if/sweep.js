// Curves along a path through the dice, with markers where known dice and break-even points are.

import { drawLines } from "lab/painters/lines.js";
import { drawKey, drawMarkers } from "./markers.js";

export default {
  height: ({ rem, room }) => Math.min(36 * rem, Math.max(21 * rem, room)),
  hover: true,
  draw(pen, numbers, view) {
    const top = drawKey(pen, numbers.markers);
    const { box, x, y } = drawLines(pen, numbers, view, { x: 0, y: top, w: pen.width, h: pen.height - top });
    drawMarkers(pen, box, x, y, numbers.markers);
  },
};
