/* global data, puzzle, scene, OPEN, byId, html, positionElements, fillLegend, document */
/* global onKeys, onButtons, setEnabled, followAddress, keepInAddress */
/* global nameCells, shadeCauses, shadesOnPointing */
// A path of hints, a step at a time. Entry 0 of data.steps is the start.
const { steps, causes } = data;
const last = steps.length - 1;
let shown = 0;

function positionAfter(step) {
  const position = new Array(puzzle.slots).fill(OPEN);
  for (const { changes } of steps.slice(0, step + 1)) {
    for (const [slot, code] of changes) position[slot] = code;
  }
  return position;
}

const shade = (indices = steps[shown].causes) => shadeCauses(indices);
const causeElement = (index) => shadesOnPointing(html("li", {}, [causes[index].text]), index, shade);

function show(wanted) {
  shown = Math.max(0, Math.min(last, wanted));
  const step = steps[shown];
  const soFar = Array.from({ length: shown + 1 }, (_, i) => i);
  const options = { fresh: new Set(step.fresh), zoom: Math.max(1, Math.min(1.8, 13 / scene.size[0])) };
  byId("board").replaceChildren(...positionElements(positionAfter(shown), soFar, options));
  byId("place").textContent = shown === 0 ? "" : `Step ${shown} of ${last}`;
  byId("sentence").textContent = shown === 0 ? "The starting position" : step.text;
  byId("causes").replaceChildren(...step.causes.map(causeElement));
  nameCells();
  shade();
  byId("slider").value = shown;
  for (const id of ["first", "back"]) setEnabled(id, shown > 0);
  for (const id of ["next", "last"]) setEnabled(id, shown < last);
}

function go(wanted) {
  show(wanted);
  keepInAddress({ step: shown });
}

const moves = {
  first: () => go(0),
  back: () => go(shown - 1),
  next: () => go(shown + 1),
  last: () => go(last),
};
onButtons(moves);
onKeys(document, {
  Home: moves.first,
  ArrowLeft: moves.back,
  ArrowRight: moves.next,
  " ": moves.next,
  Enter: moves.next,
  End: moves.last,
});
byId("slider").max = last;
byId("slider").addEventListener("input", ({ target }) => go(target.valueAsNumber));
fillLegend();
followAddress((number) => show(number("step") ?? 0));
