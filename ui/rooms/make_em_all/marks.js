// Marks that several of the stage's pictures use.

/** A marker, and the numeral on it. */
export const [GOLD, DARK] = ["#ffd257", "#1d1a10"];

/** An arrow's head with its point at (x, y). A negative length points left. */
export function drawHead(pen, x, y, length, fill) {
  const corners = [-0.55, 0.55].map((side) => [x - length, y + side * length]);
  pen.polygon([[x, y], ...corners], { fill });
}

/** A handle: a tab about (x, y) that names its value, and a rule between two heights. */
export function drawHandle(pen, x, y, rule, text, fill) {
  const [w, h] = [pen.measure(`◂ ${text} ▸`, { bold: true }) + 0.7 * pen.rem, 1.35 * pen.rem];
  const middle = Math.max(w / 2, Math.min(pen.width - w / 2, x));
  pen.rect(x - 1, rule[0], 2, rule[1] - rule[0], { fill });
  pen.rect(middle - w / 2, y - h / 2, w, h, { fill, radius: h / 2 });
  pen.text(`◂ ${text} ▸`, middle, y, { bold: true, fill: "paper", align: "center", given: true });
}

/** Names the ghost's dashed line, or says why it is not seen. The words end at `right`. */
export function drawGhostKey(pen, right, y, name, inSight) {
  const words = inSight ? `- - ${name}` : `${name}: off the scale`;
  pen.text(words, right, y, { fill: "quiet", halo: true, align: "right" });
}
