// What Streamlit calls for each of our components, again on every script run.

import { Slot, refresh } from "./channel.js";
import "./focus.js";
import { Dial, DieSliders } from "./sliders.js";
import { store } from "./store.js";

const controls = new Set();
let reportMapClick = null;
let reportHistoryStep = null;

store.addEventListener("change", () => {
  document.body.toggleAttribute("data-lab-ahead", store.ahead);
  for (const control of controls) {
    if (control.element.isConnected) control.draw();
    else controls.delete(control);
  }
});

// Buttons inside views set a field, or add to or take from the end of one.
document.addEventListener("click", (event) => {
  const button = event.target.closest?.(".lab button[data-field]");
  if (!button) return;
  const { field, set, append = "", drop = 0 } = button.dataset;
  const now = store.get(field);
  store.set(field, set ?? now.slice(0, Math.max(0, now.length - drop)) + append);
  store.commit(set === undefined ? 400 : 0);
});

// st.plotly_chart reports no clicks on a heat map, and Plotly's own click names the last point hovered over,
// which a quick hand has left behind. So read the place of the click, to a hundredth of each axis.
document.addEventListener("click", ({ target, clientX, clientY }) => {
  if (!target.matches?.(".st-key-chart-map .nsewdrag")) return;
  const { left, bottom, width, height } = target.getBoundingClientRect();
  const { xaxis, yaxis } = target.closest(".js-plotly-plot").layout;
  const along = ({ range: [low, high] }, share) => low + (Math.round(100 * share) * (high - low)) / 100;
  reportMapClick({ x: along(xaxis, (clientX - left) / width), y: along(yaxis, (bottom - clientY) / height) });
});

// Back and Forward. This module runs before Streamlit's, so the script run that Streamlit asks for carries the report.
window.addEventListener("popstate", () => {
  reportHistoryStep?.({ id: Math.random(), query: Object.fromEntries(new URLSearchParams(location.search)) });
});

/** The widget in this component, built afresh only if what it was built from has changed. */
function widget(parent, Kind, options) {
  const signature = JSON.stringify(options);
  if (parent.labSignature !== signature || !parent.labWidget.element.isConnected) {
    parent.labWidget?.element.remove();
    const element = parent.appendChild(Object.assign(document.createElement("div"), { className: "lab" }));
    Object.assign(parent, { labSignature: signature, labWidget: new Kind(element, options) });
  }
  return parent.labWidget;
}

export function mount({ data: [{ kind, state, options, html }], parentElement, setStateValue, setTriggerValue }) {
  const current = store.sync(state);
  if (kind === "hub") {
    store.send = (commit) => setTriggerValue("commit", commit);
    reportMapClick = (point) => setTriggerValue("map", point);
    reportHistoryStep = (step) => setStateValue("history", { ...step, session: state.session });
  } else if (kind === "slot") {
    const slot = widget(parentElement, Slot, options);
    if (current || slot.empty) slot.show(html, current ? store.stamp : -1);
    refresh();
  } else {
    const control = widget(parentElement, kind === "die" ? DieSliders : Dial, options);
    controls.add(control);
    control.draw();
  }
}
