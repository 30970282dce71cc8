// Bars over an axis of money, which the night's end and the lesson share.

/** The scale for `bars` {at, width, start}, across this box. */
export function moneyScale({ at, width, start }, { x, w }) {
  const [low, high] = [Math.min(at[0], start), Math.max(at.at(-1), start)];
  const margin = Math.max(Math.min(width, (high - low) / 8), (high - low) / 30) || 1;
  return d3.scaleLinear([low - margin, high + margin], [x, x + w]);
}

/** A bar's width in pixels. */
function barWidth({ width }, x) {
  const [left, right] = x.range();
  return Math.max(1.5, Math.min(0.86 * (x(width) - x(0)), (right - left) / 9));
}

/** The style defaults to the colour of a gain or a loss. */
export function drawBars(pen, bars, heights, x, y, style) {
  const w = barWidth(bars, x);
  bars.at.forEach((amount, at) => {
    const tone = Math.abs(amount - bars.start) < 1e-6 * bars.width ? "ghost" : amount > bars.start ? "gain" : "loss";
    const h = y(0) - y(heights[at]);
    if (h > 0.1) pen.rect(x(amount) - w / 2, y(0) - h, w, h, style ?? { fill: tone });
  });
}
