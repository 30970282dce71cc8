// Where each state of the DP stands, and how it is inked: as a dot in a texture, or as a named box in a small lattice.

/** Each column's box, and a place {x, y, cell, column} for each dot. A fuller column is taller and finer. */
export function layOut(columns, box, rem, named) {
  const [step, fullest] = [box.w / columns.length, d3.max(columns)];
  const places = [];
  const boxes = columns.map((count, column) => {
    const x = box.x + (column + 0.5) * step;
    const w = named ? 0.62 * step : Math.min(0.88 * step, 5 * rem);
    const tall = named ? Math.min(box.h, 2.6 * rem * fullest) * (count / fullest) : box.h * (count / fullest) ** 0.33;
    const across = named ? 1 : Math.max(1, Math.min(count, Math.round(Math.sqrt((count * w) / tall))));
    const down = Math.ceil(count / across);
    const high = named ? tall / down : Math.min(tall / down, w / across);
    const top = box.y + (box.h - high * down) / 2;
    for (let at = 0; at < count; at++) {
      const row = Math.floor(at / across);
      const inRow = Math.min(across, count - row * across);
      const left = x + ((at % across) - (inRow - 1) / 2) * (w / across);
      places.push({ x: left, y: top + (row + 0.5) * high, cell: Math.min(high, w / across), w, high, column });
    }
    return { x: x - w / 2, y: top, w, h: high * down, middle: x };
  });
  return { boxes, places, step };
}

/** A dot's area is its number, on the largest scale at which none spills far out of its cell. */
export function drawDots(pen, { boxes, places }, dots, fill, shown) {
  for (const { x, y, w, h } of boxes) pen.rect(x - 1, y - 2, w + 2, h + 4, { fill: "card", radius: 5 });
  const scale = d3.min(places, ({ cell }, at) => (dots[at] ? (0.55 * cell) / Math.sqrt(dots[at]) : null)) ?? 0;
  const radius = (at) => (shown(places[at]) ? scale * Math.sqrt(dots[at]) : 0);
  const specks = (keep, side) => (path) => {
    places.forEach(({ x, y }, at) => keep(radius(at)) && path.rect(x - side(at) / 2, y - side(at) / 2, side(at), side(at)));
  };
  pen.shape(specks((it) => it < 0.6, () => 1.1), { fill: "ghost" });
  // At this size a square of the same area looks like a disc, and is far quicker to fill.
  pen.shape(specks((it) => it >= 0.6 && it < 2, (at) => Math.sqrt(Math.PI) * radius(at)), { fill });
  places.forEach(({ x, y }, at) => radius(at) >= 2 && pen.circle(x, y, radius(at), { fill }));
}

export const nameBox = ({ x, y, w, high }, rem) => {
  const h = Math.min(high - 2, 1.8 * rem);
  return { x: x - w / 2, y: y - h / 2, w, h };
};

/** Each box is tinted by its number, over a bar of that length with the ghost's tick. */
export function drawNamed(pen, { places }, { names, arrows, ghost }, dots, fill, shown, won) {
  const most = Math.max(d3.max(dots), d3.max(ghost ?? [0])) || 1;
  for (const [from, to, chance] of arrows) {
    const [start, end] = [places[from], places[to] ?? won];
    const sideways = end.column !== start.column;
    const [left, right] = [start.x + start.w / 2, sideways ? end.x - end.w / 2 : start.x + start.w / 2];
    const bend = sideways ? (left + right) / 2 : left + 0.8 * pen.rem;
    const style = { stroke: "ghost", width: 0.5 + 9 * Math.min(chance, 0.3), alpha: 0.6, dash: chance ? null : [2, 4] };
    const tip = sideways ? -5 : 5;
    pen.shape((path) => {
      path.moveTo(left, start.y);
      path.bezierCurveTo(bend, start.y, bend, end.y, right + tip, end.y);
    }, style);
    pen.polygon([[right, end.y], [right + 1.2 * tip, end.y - 3.5], [right + 1.2 * tip, end.y + 3.5]], { fill: "ghost" });
  }
  return () => places.forEach((place, at) => {
    const [{ x, y, w, h }, share] = [nameBox(place, pen.rem), shown(place) ? dots[at] / most : 0];
    pen.rect(x, y, w, h, { fill: "card", stroke: "ghost", radius: 3 });
    pen.rect(x, y, w * share, h, { fill, alpha: 0.5 });
    if (ghost) pen.rect(x + ((w - 2) * ghost[at]) / most, y + h - 5, 2, 5, { fill: "ink" });
    pen.text(names[at], place.x, place.y, { size: Math.min(0.95, h / pen.rem), align: "center", most: w - 4 });
  });
}
