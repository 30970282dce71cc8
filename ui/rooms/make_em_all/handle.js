// A handle on an axis: a tab that names its value, and a rule through the picture.

/** The tab is centred on (x, y), but kept inside the picture. The rule runs from it to the height `to`. */
export function drawHandle(pen, x, y, to, text, fill) {
  const [w, h] = [pen.measure(`◂ ${text} ▸`, { bold: true }) + 0.7 * pen.rem, 1.35 * pen.rem];
  const middle = Math.max(w / 2, Math.min(pen.width - w / 2, x));
  pen.line(
    [
      [x, y],
      [x, to],
    ],
    { stroke: fill, width: 2 },
  );
  pen.rect(middle - w / 2, y - h / 2, w, h, { fill, radius: h / 2 });
  pen.text(`◂ ${text} ▸`, middle, y, { bold: true, fill: "paper", align: "center" });
}
