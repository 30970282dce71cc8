// What the figures tell the editor: whether a text runs, and which of its lines a replay has reached.

export const news = Object.assign(new EventTarget(), { check: null, running: null });

export function tell(what) {
  Object.assign(news, what).dispatchEvent(new Event("change"));
}
