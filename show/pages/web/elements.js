/* global puzzle, svg, UNIT, framedBoard */
/* exported elementsBoard */
// Draws a board that the C++ side has painted. A picture is given as a list of texts, each of which
// holds the indices in puzzle.elements that it switches on or off, starting from puzzle.blank.

function shownElements(switches) {
  const shown = new Set();
  for (const text of [puzzle.blank, ...switches]) {
    for (const index of text.match(/\d+/g) ?? []) {
      if (!shown.delete(index)) shown.add(index);
    }
  }
  return [...shown].map((index) => puzzle.elements[index]).sort((a, b) => a.layer - b.layer);
}

// Paths of one layer and style are joined, so that a board is a handful of elements.
function elementsBoard(switches, zoom) {
  const parts = new Map();
  for (const element of shownElements(switches)) {
    const key = element.d ? `${element.layer} ${element.style}` : element;
    if (parts.has(key)) parts.get(key).d += element.d;
    else parts.set(key, { ...element });
  }
  const elements = [...parts.values()].map(({ d, style, x, y, text }) =>
    d ? svg("path", { d, style }) : svg("text", { x, y, style }, [text]),
  );
  return framedBoard(elements, 0.35 * UNIT, zoom);
}
