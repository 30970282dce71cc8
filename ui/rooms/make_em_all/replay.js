// How far the replay of the current game has come. Every picture on the stage asks here, so they keep in step.

const ROLL_MS = 480;
const GAME_MS = 5000;
const IN_THE_AIR = 0.45; // of a roll's time
const REMEMBERED = 100;

const seen = new Map();
let latest = null;

const from = (first, last, began) => ({ first, began, pace: Math.min(ROLL_MS, GAME_MS / (last - first)) });

/** Only new rolls are replayed: not those of the link that was opened, nor those that Back returns to. */
function timing({ game, rolls }, now) {
  const key = `${game} ${rolls}`;
  if (!seen.has(key)) {
    seen.set(key, from(!latest ? rolls : latest.game === game ? Math.min(latest.rolls, rolls) : 0, rolls, now));
    if (seen.size > REMEMBERED) seen.delete(seen.keys().next().value);
    latest = { game, rolls };
  }
  return seen.get(key);
}

/** `landed` rolls are on show. `flight` goes from 0 to 1 while the next is in the air, and then `settled` does. */
export function replayed(replay, { now, still, redraw }) {
  const { first, began, pace } = timing(replay, now);
  const at = still ? replay.rolls : Math.min(replay.rolls, first + Math.max(0, now - began) / pace);
  const [done, part] = [at === replay.rolls, at % 1];
  document.documentElement.toggleAttribute("data-replaying", !done && replay.rolls - first > 1);
  if (done) return { done, landed: at, flight: null, settled: 1 };
  redraw();
  if (part < IN_THE_AIR) return { done, landed: Math.floor(at), flight: part / IN_THE_AIR, settled: 1 };
  return { done, landed: Math.ceil(at), flight: null, settled: (part - IN_THE_AIR) / (1 - IN_THE_AIR) };
}

export function replayAgain({ game, rolls }, redraw) {
  seen.set(`${game} ${rolls}`, from(0, rolls, performance.now()));
  redraw();
}

/** From 0 to 1 over `span` milliseconds after `value` changes, and 1 when it is first met. */
export function since(view, name, value, span) {
  const last = (view.state[name] ??= { value, began: -Infinity });
  if (last.value !== value) Object.assign(last, { before: last.value, value, began: view.now });
  const share = view.still ? 1 : Math.min(1, (view.now - last.began) / span);
  if (share < 1) view.redraw();
  return share;
}

/** A picture's height: what is left of the first screen, less so many rem, within limits. */
export const fitted =
  (least, most, below = 0) =>
  ({ rem, room }) =>
    Math.max(least * rem, Math.min(most * rem, room - below * rem));
