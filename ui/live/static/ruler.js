// The widths of texts. All digits are equally wide, so a number that only changes its digits is not measured again.

const ruler = document.createElement("canvas").getContext("2d");
const widths = new Map();
document.fonts.addEventListener("loadingdone", () => widths.clear());

export function widthOf(text, font) {
  const key = `${font} ${`${text}`.replace(/\d/g, "0")}`;
  if (!widths.has(key)) {
    if (widths.size > 5000) widths.clear();
    if (ruler.labFont !== font) ruler.font = ruler.labFont = font;
    widths.set(key, ruler.measureText(text).width);
  }
  return widths.get(key);
}
