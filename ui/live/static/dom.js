// Building elements once, and changing only what has changed. Text is always text, never markup.

/** `make("p.note.quiet", {title: "…"}, child, "text")`. Keys that start with "on" are listeners. */
export function make(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  if (tag === "button") element.type = "button";
  if (classes.length) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else put(element, key, value);
  }
  element.append(...children.filter((child) => child != null && child !== false));
  return element;
}

/** Sets an attribute, or removes it for null. */
export function put(element, name, value) {
  if (value == null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, value);
}

let glass = null;

/** Does `work`, with every `write` and `redraw` sent to this glass. */
export function diverted(to, work) {
  glass = to;
  try {
    work();
  } finally {
    glass = null;
  }
}

/** Changes an element's look with `apply()`. On a glass, `draw(context, rect)` stands in for it meanwhile. */
export const redraw = (element, apply, draw) => (glass ? glass.shape(element, apply, draw) : apply());

/** Sets the text of an element that holds nothing else. */
export function write(element, text) {
  if (glass) return glass.write(element, `${text ?? ""}`);
  element.labGlass?.lower();
  const node = element.firstChild ?? element.appendChild(document.createTextNode(""));
  if (node.nodeValue !== `${text ?? ""}`) node.nodeValue = text ?? "";
}

/** Gives `parent` a child for each item: `build(at)` makes one that is missing, and `fill(child, item, at)` fills each. */
export function keep(parent, items, build, fill) {
  while (parent.children.length > items.length) parent.lastElementChild.remove();
  items.forEach((item, at) => fill(parent.children[at] ?? parent.appendChild(build(at)), item, at));
}

/** Calls `draw` on each `type` of event from `source`, whenever the element is on the page. */
export function follow(source, type, element, draw) {
  source.addEventListener(type, () => element.isConnected && draw());
}

export const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
