// A block of the page's text, measured so that a canvas can write new words where the browser would have put them.

import { widthOf } from "./ruler.js";

const TIGHTEST = 0.8; // a line may be squeezed to this share of its width

export const blockOf = (element) =>
  getComputedStyle(element).display === "inline" ? blockOf(element.parentElement) : element;

function rectsOf(node) {
  const range = new Range();
  range.selectNodeContents(node);
  return [...range.getClientRects()];
}

/** The text of one block, as runs that each have one font. */
export class Paragraph {
  constructor(block, context) {
    const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
    this.runs = [];
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const style = getComputedStyle(node.parentElement);
      const font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
      const gap = node.parentElement === block ? 0 : parseFloat(style.marginLeft);
      if (blockOf(node.parentElement) === block) this.runs.push({ node, style, font, gap });
    }
    this.elements = this.runs.map(({ node }) => node.parentElement);
    const first = this.runs.find(({ node }) => rectsOf(node).length);
    if (!first) return;
    const [style, [start]] = [getComputedStyle(block), rectsOf(first.node)];
    const [left, right] = [style.paddingLeft, style.paddingRight].map(parseFloat);
    const { x, width } = (this.rect = block.getBoundingClientRect());
    this.align = { center: 0.5, right: 1, end: 1 }[style.textAlign] ?? 0;
    this.left = this.align ? x + left : start.x - first.gap;
    this.width = x + width - right - this.left;
    context.font = first.font;
    this.baseline = start.y + context.measureText("0").fontBoundingBoxAscent;
    this.leading = parseFloat(style.lineHeight);
    const lastTop = d3.max(
      this.runs.flatMap(({ node }) => rectsOf(node)),
      (it) => it.y,
    );
    this.lines = 1 + Math.max(0, Math.floor((lastTop - start.y) / this.leading + 0.25));
  }

  /** As many lines as the page's own text has, filled word by word. */
  #broken(texts) {
    const lines = [{ width: 0, parts: [] }];
    for (const { node, style, font, gap } of this.runs) {
      const text = texts.get(node.parentElement) ?? node.nodeValue;
      if (!text) continue;
      lines.at(-1).width += gap;
      for (let word of this.lines > 1 ? text.split(/(?= )/) : [text]) {
        if (lines.length < this.lines && lines.at(-1).width + widthOf(word, font) > this.width) {
          lines.push({ width: 0, parts: [] });
          word = word.trim();
        }
        const [line, width] = [lines.at(-1), widthOf(word, font)];
        line.parts.push({ word, font, colour: style.color, at: line.width, width });
        line.width += width;
      }
    }
    return lines;
  }

  /** `texts` has the new text of some of its elements. Returns false if that does not fit. */
  draw(context, texts) {
    return this.#broken(texts).every(({ width, parts }, row) => {
      const scale = Math.min(1, this.width / width);
      const [x, y] = [this.left + this.align * (this.width - scale * width), this.baseline + row * this.leading];
      for (const { word, font, colour, at, width } of parts) {
        if (context.labFont !== font) context.font = context.labFont = font;
        context.fillStyle = colour;
        context.fillText(word, x + scale * at, y, scale * width + 0.1);
      }
      return scale >= TIGHTEST;
    });
  }
}
