// A sentence.

import { make, put, write } from "../dom.js";

export default {
  build(element) {
    const line = element.appendChild(make("p"));
    return ({ text, tone }) => {
      put(line, "class", `note ${tone}`);
      write(line, text);
    };
  },
};
