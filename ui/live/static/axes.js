// Scales, axes, legends and read-outs for the pen.

const RAISED = Object.fromEntries([..."-0123456789"].map((it, at) => [it, "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"[at]]));
export const SMALL = { size: 0.9, fill: "quiet" };

/** A number to so many significant digits, without trailing zeros. */
export function short(value, digits = 4) {
  if (!value || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e7)) return d3.format(`,.${digits}~r`)(value);
  const [mantissa, exponent] = d3
    .format(`.${digits - 1}~e`)(value)
    .split("e");
  const power = `10${[...`${+exponent}`].map((it) => RAISED[it]).join("")}`;
  return mantissa === "1" ? power : `${mantissa} × ${power}`;
}

/** A d3 scale for an axis {low, high, log}. An end that is null fits the values, at a round number. */
export function scaleOf({ low, high, log }, values, range) {
  const known = values.filter((it) => it !== null && (!log || it > 0));
  let [least, most] = [low ?? d3.min(known) ?? 1, high ?? d3.max(known) ?? 1];
  if (!(most - least > 1e-9 * Math.abs(most))) {
    const [below, above] = log
      ? [least / 10, least * 10]
      : [least - (Math.abs(least) || 1) / 10, least + (Math.abs(least) || 1) / 10];
    [least, most] = [low ?? below, high != null && high > least ? high : above];
  }
  const scale = (log ? d3.scaleLog() : d3.scaleLinear()).domain([least, most]).nice(5).range(range);
  return scale.domain([low ?? scale.domain()[0], high != null && high > least ? high : scale.domain()[1]]);
}

function ticksOf(scale, axis, count) {
  if (!axis.log) return scale.ticks(count).filter((it) => !axis.whole || Number.isInteger(it));
  const all = scale.ticks(count);
  const decades = all.filter((it) => /^1e/.test(it.toExponential()));
  return decades.length > 1 ? decades : all.filter((it) => /^[125]e/.test(it.toExponential()));
}

const tickText = (value, axis) => `${short(value, 6)}${axis.unit ?? ""}`;

/** Ticks and the name of an axis {label, unit, whole, log}, under the box. It needs 2.7 rem there. */
export function bottomAxis(pen, box, scale, axis) {
  const y = box.y + box.h;
  pen.line(
    [
      [box.x, y],
      [box.x + box.w, y],
    ],
    { stroke: "ghost" },
  );
  for (const tick of ticksOf(scale, axis, Math.max(2, box.w / (6 * pen.rem)))) {
    const [x, text] = [scale(tick), tickText(tick, axis)];
    pen.rect(Math.round(x), y, 1, 4, { fill: "ghost" });
    pen.text(text, Math.min(x, pen.width - pen.measure(text, SMALL) / 2), y + 0.85 * pen.rem, {
      ...SMALL,
      align: "center",
      given: true,
    });
  }
  pen.text(axis.label, box.x + box.w / 2, y + 2 * pen.rem, { align: "center", most: box.w });
}

/** Grid lines, ticks and the name of an axis, left of the box. It needs 4.4 rem there. */
export function leftAxis(pen, box, scale, axis) {
  const ticks = ticksOf(scale, axis, Math.max(2, box.h / (3 * pen.rem)));
  const shown = axis.given || !pen.covered;
  // Ticks that would be too long share a power of ten, which goes with the name.
  const power = Math.floor(Math.log10(d3.max(ticks, Math.abs) || 1));
  const factor = axis.log || (power > -4 && power < 6) ? 1 : 10 ** power;
  for (const tick of ticks) {
    const text = factor === 1 ? tickText(tick, axis) : short(tick / factor, 6);
    pen.rect(box.x, Math.round(scale(tick)), box.w, 1, { fill: tick === 0 ? "ghost" : "rule" });
    if (shown) pen.text(text, box.x - 6, scale(tick), { ...SMALL, align: "right", most: 2.9 * pen.rem, given: true });
  }
  const [x, y] = [box.x - 3.8 * pen.rem, box.y + box.h / 2];
  const name = factor === 1 || !shown ? axis.label : `${axis.label} (× ${tickText(factor, axis)})`;
  pen.text(name, x, y, { align: "center", turn: -90, most: box.h + 2 * pen.rem });
}

/** Entries {name, colour, style} in rows from (x, y). Returns the height used. */
export function legend(pen, entries, x, y, width) {
  const { rem } = pen;
  let [left, top] = [x, y];
  for (const { name, colour, style } of entries) {
    const room = 2.7 * rem + pen.measure(name);
    if (left > x && left + room > x + width + rem) [left, top] = [x, top + 1.3 * rem];
    const middle = top + 0.65 * rem;
    const swatch = [left, middle - 0.35 * rem, 1.3 * rem, 0.7 * rem];
    if (style === "outline") pen.rect(...swatch, { stroke: colour, width: 1.5 });
    else if (style === "dots") pen.circle(left + 0.65 * rem, middle, 4, { fill: colour });
    else if (["area", "band", "bar"].includes(style))
      pen.rect(...swatch, { fill: colour, alpha: style === "bar" ? 1 : 0.3 });
    else
      pen.line(
        [
          [left, middle],
          [left + 1.3 * rem, middle],
        ],
        { stroke: colour, width: 2.5, dash: style === "dashed" ? [6, 4] : null },
      );
    pen.text(name, left + 1.65 * rem, middle);
    left += room;
  }
  return entries.length ? top + 1.3 * rem - y : 0;
}

/** A small card of lines {text, fill} beside the point (x, y), kept inside the picture. */
export function readOut(pen, x, y, lines) {
  const { rem } = pen;
  const [w, h] = [d3.max(lines, (it) => pen.measure(it.text)) + rem, (1.25 * lines.length + 0.5) * rem];
  const left = Math.max(1, x + rem + w < pen.width ? x + rem : x - rem - w);
  const top = Math.max(1, Math.min(y - h / 2, pen.height - h - 1));
  pen.rect(left, top, w, h, { fill: "paper", stroke: "ghost", radius: 5, alpha: 0.95 });
  lines.forEach(({ text, fill }, at) => pen.text(text, left + rem / 2, top + (0.87 + 1.25 * at) * rem, { fill }));
}

export const inside = (box, point) =>
  point && point.x >= box.x && point.x <= box.x + box.w && point.y >= box.y && point.y <= box.y + box.h;
