// What the last roll did, for a screen reader, with the exact number that the picture rounds.

import { make, put, write } from "lab/dom.js";

export default {
  build(element) {
    const line = element.appendChild(make("p.unseen", { role: "status" }));
    return ({ text, mark, value }) => {
      write(line, text);
      put(line, "data-testid", mark);
      put(line, "data-value", value);
    };
  },
};
