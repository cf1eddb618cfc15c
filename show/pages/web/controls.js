/* global byId, document */
/* exported onKeys, onButtons, setEnabled */
// Keys and buttons, as all the pages treat them.
const SLIDER_KEYS = /^(Arrow|Page|Home$|End$)/;

function isForControl({ target, key }) {
  if (target.matches("button")) return key === " " || key === "Enter";
  if (target.matches('[type="range"]')) return SLIDER_KEYS.test(key);
  return target.matches("input, select");
}

// Runs actions[key] for keys that the browser or a focused control has no use for.
function onKeys(target, actions) {
  target.addEventListener("keydown", (event) => {
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action || isForControl(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  });
}

// A button that is really disabled would drop the keyboard's focus.
function setEnabled(id, enabled) {
  byId(id).setAttribute("aria-disabled", !enabled);
}

// Runs actions[id] when that button is pressed.
function onButtons(actions) {
  for (const [id, action] of Object.entries(actions)) {
    byId(id).addEventListener("click", () => {
      if (byId(id).getAttribute("aria-disabled") !== "true") action();
    });
  }
}

// A button keeps the focus, and with it Space and Enter, only if the keyboard pressed it.
document.addEventListener(
  "click",
  ({ target, detail }) => {
    if (detail > 0) target.closest("button")?.blur();
  },
  { capture: true },
);
