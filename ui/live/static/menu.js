// A button that opens a short list of others.

import { make } from "./dom.js";

/** `items` are [label, what it does]. */
export function menu(label, name, items) {
  const choose = (does) => () => {
    element.open = false;
    element.firstChild.focus();
    does();
  };
  const buttons = items.map(([text, does]) => make("button", { onclick: choose(does) }, text));
  const element = make("details.menu", {}, make("summary", { "aria-label": name }, label), make("div", {}, ...buttons));
  return element;
}

function closeMenus(except) {
  for (const open of document.querySelectorAll("details.menu[open]")) open.open = open.contains(except);
}

addEventListener("click", (event) => closeMenus(event.target));
addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));
