/* global window, URLSearchParams, setTimeout */
/* exported isEmbedded, followAddress, keepInAddress */
// A page keeps its place in the address, as in #node=12. It never adds to the history.

// A page that is given to a frame as text has no address of its own.
const isEmbedded = window.location.protocol === "about:";

// Browsers limit how often the address may change. After a burst, changes are spaced out.
const ADDRESS_BURST = 10;
const ADDRESS_PAUSE = 350; // Milliseconds.
let recentChanges = 0;
let waitingPlace = null;

function forgetChange() {
  if (--recentChanges > 0) setTimeout(forgetChange, ADDRESS_PAUSE);
  if (waitingPlace !== null) keepInAddress(waitingPlace);
}

function keepInAddress(place) {
  waitingPlace = place;
  if (isEmbedded || recentChanges === ADDRESS_BURST) return;
  waitingPlace = null;
  if (recentChanges++ === 0) setTimeout(forgetChange, ADDRESS_PAUSE);
  try {
    window.history.replaceState(null, "", `#${new URLSearchParams(place)}`);
  } catch {
    // The page works as well where the browser refuses.
  }
}

// Calls `show` now, and whenever the reader changes the address. It is given a function from a name
// to its whole number in the address, or to undefined.
function followAddress(show) {
  const follow = () => {
    const place = new URLSearchParams(window.location.hash.slice(1));
    waitingPlace = null;
    show((name) => (/^\d+$/.test(place.get(name)) ? Number(place.get(name)) : undefined));
  };
  window.addEventListener("hashchange", follow);
  follow();
}
