// The answer over the chances of two faces. A click, or the arrow keys and Enter, loads the dice at a point.

import { SMALL, bottomAxis, inside, leftAxis, readOut, short } from "lab/axes.js";
import { make } from "lab/dom.js";
import { store } from "lab/store.js";
import { drawKey, drawMarkers, drawPluses } from "./markers.js";

const SHADES = 96;
const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

function fill(canvas, width, height, colourAt) {
  const image = new ImageData(width, height);
  for (let at = 0; at < width * height; at++) image.data.set(colourAt(at % width, Math.floor(at / width)), 4 * at);
  Object.assign(canvas, { width, height });
  canvas.getContext("2d").putImageData(image, 0, 0);
}

/** The map and its colour bar, on the last canvases if any, and the scale from a value to its share of the bar. */
function shade(pen, { values, chances, z, gain }, { image = make("canvas"), bar = make("canvas") } = {}) {
  const [least = 0, most = 0] = d3.extent(values);
  const [low, high] = [z.low ?? least, z.high ?? most];
  const flat = !(high - low > 1e-9 * Math.abs(high));
  // Gain and loss each get half of the bar, however unequal they are.
  const stops = gain && low < 0 && high > 0 ? [low, 0, high] : [low, high];
  const share = flat ? () => 0.5 : d3.scaleLinear(stops, stops.length > 2 ? [0, 0.5, 1] : [0, 1]).clamp(true);
  const pale = pen.mix("card", "now", gain ? 0 : 0.08);
  const side = (value) => (value ? (value * gain > 0 ? "gain" : "loss") : pale);
  const signed = high <= 0 ? [side(low), pale] : low >= 0 ? [pale, side(high)] : [side(low), pale, side(high)];
  const ramp = d3.piecewise(
    d3.interpolateLab,
    (gain ? signed : [pale, "now"]).map((it) => pen.colour(it)),
  );
  const shades = d3
    .quantize(ramp, SHADES)
    .map((it) => d3.rgb(it))
    .map(({ r, g, b }) => [r, g, b, 255]);
  const size = chances.length;
  const colourAt = (across, down) => {
    const value = values[(size - 1 - down) * size + across];
    return value === null ? [0, 0, 0, 0] : shades[Math.round((SHADES - 1) * share(value))];
  };
  const ticks = flat ? [low] : d3.pairs(stops).flatMap(([from, to]) => d3.ticks(from, to, stops.length > 2 ? 2 : 5));
  fill(bar, 1, SHADES, (_, down) => shades[flat ? SHADES / 2 : SHADES - 1 - down]);
  fill(image, size, size, colourAt);
  return { image, bar, share, ticks: [...new Set(ticks)] };
}

function colourBar(pen, box, { bar, share, ticks }, z) {
  const left = box.x + box.w + 0.7 * pen.rem;
  pen.image(bar, { x: left, y: box.y, w: 0.7 * pen.rem, h: box.h });
  const style = { ...SMALL, most: 2.9 * pen.rem };
  for (const tick of pen.covered ? [] : ticks) {
    pen.text(short(tick) + z.unit, left + pen.rem, box.y + (1 - share(tick)) * box.h, style);
  }
  pen.text(z.label, pen.width - 0.6 * pen.rem, box.y + box.h / 2, { align: "center", turn: -90, most: box.h });
}

/** What the map says of one of its points, which is [column, row]. */
function describe({ chances, values, endless, x, y, z }, [column, row]) {
  const at = row * chances.length + column;
  const absent = endless.includes(at) ? "The game may never end" : "No die has this loading";
  return [
    `${x.label} ${short(chances[column])}%`,
    `${y.label} ${short(chances[row])}%`,
    values[at] === null ? absent : `${z.name}: ${short(values[at])}${z.unit}`,
  ];
}

function draw(pen, numbers, { state, pointer, redraw, saving }) {
  const { rem } = pen;
  const { chances, markers, breakEven, winning } = numbers;
  const top = drawKey(pen, markers) + 0.6 * rem;
  const box = { x: 4.4 * rem, y: top, w: pen.width - 10.2 * rem, h: pen.height - top - 2.7 * rem };
  const [last, end] = [chances.length - 1, chances.at(-1)];
  const [x, y] = [d3.scaleLinear([0, end], [box.x, box.x + box.w]), d3.scaleLinear([0, end], [box.y + box.h, box.y])];
  if (state.numbers !== numbers || state.colours !== pen.colours) {
    Object.assign(state, { numbers, colours: pen.colours, shaded: shade(pen, numbers, state.shaded) });
  }
  leftAxis(pen, box, y, numbers.y);
  bottomAxis(pen, box, x, numbers.x);
  colourBar(pen, box, state.shaded, numbers.z);
  pen.clip(box, () => {
    const [w, h] = [box.w / last, box.h / last]; // each point is in the middle of its cell
    const cells = { x: box.x - w / 2, y: box.y - h / 2, w: box.w + w, h: box.h + h };
    const place = ([across, up]) => [x(across), y(up)];
    pen.image(state.shaded.image, cells);
    drawPluses(pen, winning.map(place), 0.17 * rem);
    const trace = (path) => breakEven.forEach(([from, to]) => (path.moveTo(...place(from)), path.lineTo(...place(to))));
    pen.shape(trace, { stroke: "ink", width: 2 });
  });
  drawMarkers(pen, box, x, y, markers);
  if (saving) return;

  const nearest = (...percents) => percents.map((it) => Math.max(0, Math.min(last, Math.round((last * it) / end))));
  const under = (across, up) => nearest(x.invert(across), y.invert(up));
  const load = (point) => store.edit({ action: "load-map-point", arguments: point.map((it) => `${chances[it]}%`) });
  const keys = (event) => {
    const from = nearest(...(state.cursor ?? markers.find((it) => it.shape === "circle").at[0] ?? [end / 2, end / 2]));
    const move = MOVES[event.key];
    if (move) {
      const far = event.shiftKey ? end / 10 : end / last;
      state.cursor = from.map((it, axis) => chances[it] + far * move[axis]);
      event.target.onblur = () => ((state.cursor = null), redraw());
      redraw();
    } else if (event.key === "Enter" || event.key === " ") {
      load(from);
    } else {
      return false;
    }
    return true;
  };
  const press = (across, up) => ((state.cursor = null), load(under(across, up)));
  const point = state.cursor ? nearest(...state.cursor) : inside(box, pointer) && under(pointer.x, pointer.y);
  const lines = point && describe(numbers, point).slice(0, pen.covered ? 2 : 3);
  const label = `Load the dice from the map: ${state.cursor ? lines.join(", ") : "arrow keys, then Enter"}`;
  pen.surface(box, { key: "map", label, press, keys });
  if (!point) return;
  const [across, up] = [x(chances[point[0]]), y(chances[point[1]])];
  for (const [stroke, width] of [
    ["paper", 4],
    ["ink", 1.5],
  ])
    pen.circle(across, up, 0.3 * rem, { stroke, width });
  if (!pen.covered)
    readOut(
      pen,
      across,
      up,
      lines.map((text) => ({ text })),
    );
}

export default {
  height: ({ width, rem, room }) => Math.min(Math.max(width, 21 * rem), 38 * rem, Math.max(21 * rem, room)),
  hover: true,
  draw,
};
