// The line under the editor: that the script runs, or why it does not.

import { make, put, write } from "lab/dom.js";
import { news, tell } from "./news.js";

export default {
  build(element) {
    const line = element.appendChild(make("p", { role: "status" }));
    return (check) => {
      put(line, "class", check.at ? "refusal" : "note quiet");
      write(line, check.text);
      if (check.source !== news.check?.source || check.text !== news.check.text) tell({ check });
    };
  },
};
