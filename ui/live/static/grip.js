// A hand on a slider. A finger may only be starting to scroll, so it takes hold once it has moved sideways, or as a tap.

import { store } from "./store.js";

const SIDEWAYS = 5;

/** Calls `move(event)` when the hand has hold and moves, and commits when it lets go, wherever that is.
 *  Returns a function that tells whether a pointer is down on it. */
export function grip(element, move) {
  let [undecided, pressed] = [false, false];
  element.addEventListener("pointerdown", (down) => {
    if (down.button || element.disabled) return;
    const listening = new AbortController();
    const listen = (type, listener) =>
      addEventListener(type, listener, { signal: listening.signal, capture: type !== "blur" });
    const take = (event) => {
      undecided = false;
      store.hold();
      move(event);
    };
    const end = () => {
      listening.abort();
      if (!undecided) store.whenKnown(() => store.commit());
      undecided = pressed = false;
    };
    pressed = true;
    undecided = down.pointerType === "touch";
    if (!undecided) take(down);
    // Streamlit has listeners for every event at its root, and nothing to do in a drag.
    listen("mousemove", (event) => event.stopPropagation());
    listen("pointermove", (event) => {
      event.stopPropagation();
      const [across, along] = [Math.abs(event.clientX - down.clientX), Math.abs(event.clientY - down.clientY)];
      if (!undecided) move(event);
      else if (across > SIDEWAYS && across > along) take(event);
    });
    listen("pointerup", (event) => (undecided && take(event), end()));
    // When the page scrolls instead, the pointer is cancelled but the touch goes on.
    listen("pointercancel", () => undecided || end());
    for (const type of ["touchend", "touchcancel", "blur"]) listen(type, end);
  });
  return () => pressed;
}
