// Replaying the rolls that the engine threw: the clock, and the dice as they land.

const ROLL_MS = 800;
const LONGEST_MS = 6000;
const TUMBLE = 0.4; // of each roll's time; what it causes takes the rest

/** Where the replay of a game is: {thrown, landed, tumble, effect}. `thrown` rolls have left the hand, and `landed` of
 *  them are at rest. The last one's `tumble` runs from 0 to 1, and then its `effect`.
 *  The rolls that a page opens with are not replayed. */
export function replay({ number, rolls }, { state, now, still, redraw }) {
  const text = `${number}:${rolls.map((roll) => `${roll};`).join("")}`;
  if (text !== state.text) {
    const from = state.text === undefined ? rolls.length : text.startsWith(state.text) ? state.count : 0;
    const back = state.text?.startsWith(text);
    Object.assign(state, { text, count: rolls.length, from: back ? rolls.length : from, start: now });
  }
  const pace = Math.min(ROLL_MS, LONGEST_MS / (rolls.length - state.from));
  const time = state.from + (now - state.start) / pace;
  if (still || time >= rolls.length) return { thrown: rolls.length, landed: rolls.length, tumble: 1, effect: 1 };
  redraw();
  const [whole, part] = [Math.floor(time), time % 1];
  const effect = d3.easeCubicInOut(Math.max(0, (part - TUMBLE) / (1 - TUMBLE)));
  return { thrown: whole + 1, landed: whole + (part >= TUMBLE), tumble: Math.min(1, part / TUMBLE), effect };
}

/** The last roll's dice and two lines of words, in a card along the foot of the picture. */
export function drawThrow(pen, game, at, colours, { large, small, colour = "ink" }) {
  const { rem } = pen;
  const [box, size] = [{ x: 0, y: pen.height - 3.7 * rem, w: pen.width, h: 3.7 * rem }, 2.5 * rem];
  const roll = game.rolls[at.thrown - 1];
  const top = box.y + (box.h - size) / 2;
  pen.rect(box.x, box.y, box.w, box.h, { fill: "card", radius: 0.5 * rem });
  (game.faces ? colours : ["ink"]).forEach((fill, die) => {
    const x = box.x + 0.6 * rem + (game.faces ? die : 0.5) * 1.15 * size;
    const hop = Math.abs(Math.sin((2 + die) * Math.PI * at.tumble)) * (1 - at.tumble) * 0.6 * rem;
    if (!roll) pen.rect(x, top, size, size, { stroke: fill, width: 2, dash: [4, 3], radius: size / 5 });
    else if (at.tumble < 0.7) pen.rect(x, top - hop, size, size, { fill, radius: size / 5 });
    else pen.face(x, top - hop, size, roll[game.faces ? die : 2], { fill, numeral: !game.faces || game.numerals });
  });
  const [x, middle] = [box.x + 1.3 * rem + 2.15 * size, box.y + box.h / 2];
  const most = box.x + box.w - x - 0.5 * rem;
  pen.text(large, x, middle - 0.6 * rem, { size: 1.25, bold: true, fill: colour, most });
  const stopped = game.cutShort && at.landed === game.rolls.length;
  pen.text(stopped ? `Stopped: no end in ${at.landed} rolls` : small, x, middle + 0.75 * rem, { fill: "quiet", most });
}

/** A stage's height, in pixels: what is left of the first screen, less `spare` rem, within reason for its width. */
export function stageHeight({ width, rem, room }, spare = 0) {
  const tallest = width + 3 * rem;
  return (room < 14 * rem ? Math.min(tallest, 30 * rem) : Math.min(tallest, Math.max(19 * rem, room))) - spare * rem;
}
