// Changes an element's content in place, so that no frame is blank and focus and scrolling survive.

const template = document.createElement("template");
const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&#34;": '"', "&#39;": "'" };
const plain = (text) => (text.includes("&") ? text.replace(/&.*?;/g, (entity) => ENTITIES[entity]) : text);

/** Shows HTML made by ui/views/markup.py, in which every tag is closed and all text is escaped. */
export function morph(element, html) {
  const pieces = html.split("<"); // each is a tag and the text after it
  if (!(element.labPieces && patch(element, element.labPieces, pieces))) {
    template.innerHTML = html;
    morphChildren(element, template.content);
  }
  element.labPieces = pieces;
}

/** The quick way, for the usual frame: the same tags, with other text and attribute values. Nothing is parsed. */
function patch(element, before, after) {
  if (before.length !== after.length || before[0] !== after[0]) return false;
  const nodes = element.getElementsByTagName("*");
  for (let at = 1, opened = -1; at < after.length; at++) {
    const closes = after[at][0] === "/";
    if (!closes) opened += 1;
    if (before[at] === after[at]) continue;
    const [[oldTag, oldText], [tag, text]] = [before[at].split(">"), after[at].split(">")];
    if (closes || !oldText !== !text || !patchTag(nodes[opened], oldTag, tag)) return false;
    if (oldText !== text) nodes[opened].firstChild.nodeValue = plain(text);
  }
  return true;
}

function patchTag(node, before, after) {
  if (before === after) return true;
  const [old, parts] = [before.split('"'), after.split('"')]; // names and values in turn
  if (old.length !== parts.length || parts.some((part, at) => at % 2 === 0 && part !== old[at])) return false;
  for (let at = 1; at < parts.length; at += 2) {
    const name = parts[at - 1].slice(parts[at - 1].lastIndexOf(" ") + 1, -1);
    if (parts[at] !== old[at]) node.setAttribute(name, plain(parts[at]));
  }
  return true;
}

function morphChildren(parent, model) {
  let old = parent.firstChild;
  for (const node of [...model.childNodes]) {
    const next = old?.nextSibling ?? null;
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (!old.isEqualNode(node)) morphNode(old, node);
    old = next;
  }
  while (old) {
    const next = old.nextSibling;
    old.remove();
    old = next;
  }
}

function morphNode(old, node) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = node.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
  for (const name of node.getAttributeNames()) {
    const value = node.getAttribute(name);
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, node);
}
