// The dice that hurt the house most: the chance of each face, and what the game comes to with them.

import { keep, make, put, write } from "lab/dom.js";
import table from "lab/painters/table.js";
import { linkTo, store } from "lab/store.js";

function fillDie({ children: [name, faces] }, die) {
  write(name, `${die.label}, %`);
  put(name, "style", `color:var(--${die.colour})`);
  const build = () => make("li", {}, make("span.quiet"), make("span"));
  keep(faces, die.faces, build, ({ children: [face, chance] }, spots, at) => {
    write(face, `${spots} ${die.arrows[at]}`);
    write(chance, die.chances[at].text);
  });
}

export default {
  build(element) {
    const fillTable = table.build(element);
    const [dice, link] = [make("div.worst-dice"), make("a.load", {}, "Load these dice")];
    element.append(dice, link);
    return (numbers) => {
      if (store.moving) return; // they do not depend on the dice in hand
      fillTable(numbers);
      keep(dice, numbers.dice, () => make("div", {}, make("b"), make("ul")), fillDie);
      linkTo(link, numbers.link);
    };
  },
};
