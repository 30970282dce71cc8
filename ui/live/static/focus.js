// Python gives a control a new value by replacing it. If the keyboard was in the old one, put it in the new.

let focused = null;

const watcher = new MutationObserver(() => {
  if (focused.element.isConnected) return;
  const input = document.querySelector(`[class*="${focused.name}"] input`);
  input?.focus();
  input?.select();
});

document.addEventListener("focusin", ({ target }) => {
  const [name] = target.closest('[class*="st-key-control-"]')?.className.match(/st-key-control-\S+--/) ?? [];
  focused = { element: target, name };
  if (name) watcher.observe(document.body, { childList: true, subtree: true });
  else watcher.disconnect();
});

// Removal can look like leaving, so wait to see which it was.
document.addEventListener("focusout", ({ target }) => {
  setTimeout(() => target === focused?.element && target.isConnected && watcher.disconnect());
});
