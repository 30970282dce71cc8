// Markers {label, shape, colour, at: [[x, y]]}, and the key that names them above a picture.

function drawShape(pen, shape, x, y, colour) {
  const r = 0.4 * pen.rem;
  const solid = { fill: colour, stroke: "paper", width: 2 };
  if (shape === "circle") {
    pen.circle(x, y, r + 1.5, { fill: "ink" });
    pen.circle(x, y, r - 0.5, solid);
  } else if (shape === "square") {
    // It is hollow and larger, so that it still shows when the dice in force stand on it.
    const box = [x - 1.45 * r, y - 1.45 * r, 2.9 * r, 2.9 * r];
    pen.rect(...box, { stroke: "paper", width: 3.5 });
    pen.rect(...box, { stroke: "quiet", width: 2 });
  } else if (shape === "diamond") {
    const corners = [
      [x - r, y],
      [x, y - r],
      [x + r, y],
      [x, y + r],
    ];
    pen.polygon(corners, { fill: "paper", stroke: colour, width: 2 });
  } else if (shape === "line") {
    pen.line(
      [
        [x - 1.4 * r, y],
        [x + 1.4 * r, y],
      ],
      { stroke: colour, width: 2 },
    );
  } else if (shape === "dashes") {
    pen.line(
      [
        [x - 1.6 * r, y],
        [x + 1.6 * r, y],
      ],
      { stroke: colour, width: 2, dash: [6, 4] },
    );
  } else if (shape === "plus") {
    drawPluses(pen, [[x, y]], 0.7 * r);
  }
}

export function drawPluses(pen, points, r) {
  const trace = (path) =>
    points.forEach(([x, y]) => {
      path.rect(x - r, y - 0.6, 2 * r, 1.2);
      path.rect(x - 0.6, y - r, 1.2, 2 * r);
    });
  pen.shape(trace, { fill: "ink", alpha: 0.7 });
}

/** A game's break-even points are an answer to guess. */
const shown = (pen, markers) => markers.filter((it) => !(pen.covered && it.game));

/** The first marker ends up on top. Only points inside the box are drawn. */
export function drawMarkers(pen, box, x, y, markers) {
  for (const { shape, colour, at } of shown(pen, markers).reverse()) {
    for (const [across, up] of at) {
      const level = up === null ? NaN : y(up);
      if (!(level > box.y - 1 && level < box.y + box.h + 1)) continue;
      if (shape === "diamond") {
        pen.line(
          [
            [x(across), level],
            [x(across), box.y + box.h],
          ],
          { stroke: colour, dash: [2, 3] },
        );
      }
      drawShape(pen, shape, x(across), level, colour);
    }
  }
}

/** Returns the height used. */
export function drawKey(pen, markers) {
  const { rem } = pen;
  let [left, middle] = [0, 0.75 * rem];
  for (const { label: whole, shape, colour } of shown(pen, markers).filter((it) => it.label)) {
    const label = pen.covered ? whole.split(": ")[0] : whole;
    const indent = shape ? 1.65 * rem : 0;
    const width = indent + pen.measure(label);
    if (left && left + width > pen.width) [left, middle] = [0, middle + 1.4 * rem];
    drawShape(pen, shape, left + 0.75 * rem, middle, colour);
    pen.text(label, left + indent, middle, { most: pen.width - indent });
    left += width + 0.9 * rem;
  }
  return middle + 0.75 * rem;
}
