// Colours, each with one meaning. They are also set as CSS variables, such as --now.

const COLOURS = {
  now: ["#6242cf", "#a892ff"], // the dice in force
  ghost: ["#7d828d", "#8b909b"], // the pinned or the fair dice
  gain: ["#0d7238", "#56d68a"],
  loss: ["#b3265b", "#ff8fb3"],
  first: ["#a35c00", "#f2ab3c"],
  second: ["#04748e", "#45c6e3"],
  red: ["#c92a1e", "#ff7b70"],
  blue: ["#1f5fd0", "#7dabff"],
  green: ["#2f7420", "#8fd46f"],
  ink: ["#23252f", "#f4f4f7"],
  quiet: ["#5a5e6b", "#adb1bc"],
  paper: ["#ffffff", "#0e1117"],
  card: ["#f4f4f8", "#1a1d26"],
  rule: ["#dcdde5", "#343946"],
  warning: ["#fff3cd", "#45390f"],
};

const [LIGHT, DARK] = [0, 1].map((at) =>
  Object.fromEntries(Object.entries(COLOURS).map(([name, both]) => [name, both[at]])),
);
export { LIGHT };

/** Fires "change" when the colours or the size of the type have changed. */
export const theme = Object.assign(new EventTarget(), { colours: null, printing: false });

function wear(colours) {
  if (theme.colours === colours) return;
  theme.colours = colours;
  document.documentElement.dataset.theme = colours === DARK ? "dark" : "light";
  for (const [name, colour] of Object.entries(colours)) document.documentElement.style.setProperty(`--${name}`, colour);
  theme.dispatchEvent(new Event("change"));
}

function look() {
  const app = document.querySelector(".stApp");
  const dark = app ? getComputedStyle(app).colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  wear(dark && !theme.printing ? DARK : LIGHT);
}

const watcher = new MutationObserver(look);

/** Follows Streamlit's theme, which its menu can change. */
export function followStreamlit() {
  watcher.observe(document.querySelector(".stApp"), { attributeFilter: ["class"] });
  look();
}

for (const type of ["beforeprint", "afterprint"]) {
  addEventListener(type, () => {
    theme.printing = type === "beforeprint";
    look();
  });
}
look();
