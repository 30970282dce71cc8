// Watches a drag from inside the page: when each input came, and the frame at which its answer was drawn.
async (ours) => {
  const store = ours && (await import("/lab/static/store.js")).store;
  const inputs = new Map();
  const seen = { delays: [], views: {}, blank: 0 };
  const shown = new Map();
  document.addEventListener("input", (event) => inputs.set(ours ? store.stamp : +event.target.value, event.timeStamp));

  // This runs just after each frame is painted.
  const look = () => {
    const headline = document.querySelector('[data-testid="headline"]');
    const slots = [...document.querySelectorAll(".lab")].map((lab) => lab.labSlot).filter((slot) => slot?.visible);
    const now = ours ? slots.map((slot) => [slot.view, slot.stamp, slot.lane]) : [["", +headline?.dataset.value, "headline"]];
    seen.blank += !headline || slots.some((slot) => slot.element.textContent === "");
    return () => {
      for (const [view, stamp, lane] of now) {
        if (shown.get(view) === stamp || !inputs.has(stamp)) continue;
        shown.set(view, stamp);
        if (lane === "headline") seen.delays.push(performance.now() - inputs.get(stamp));
        else seen.views[view] = (seen.views[view] ?? 0) + 1;
      }
    };
  };
  const frame = () => {
    setTimeout(look());
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
  window.seen = seen;
}
