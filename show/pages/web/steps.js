/* global data, puzzle, scene, OPEN, byId, html, svg, onKeys, positionElements, fillLegend */
/* global document, window */
// A path of hints, a step at a time. Entry 0 of data.steps is the start. The address holds the step.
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

// Shades the cells, links and vars of these rules, and no others.
function highlight(indices) {
  const cited = indices.map((index) => causes[index]);
  const shapes = [...new Set(cited.flatMap((cause) => cause.shapes))];
  const board = document.querySelector(".board");
  board?.querySelector(".cited")?.remove();
  board?.append(svg("g", { class: "cited" }, shapes.map((d) => svg("path", { d }))));
  const slots = cited.flatMap((cause) => cause.slots);
  for (const variable of document.querySelectorAll(".variables [data-first]")) {
    const first = Number(variable.dataset.first);
    const end = first + Number(variable.dataset.size);
    variable.classList.toggle("cited", slots.some((slot) => slot >= first && slot < end));
  }
}

function causeElement(index) {
  const item = html("li", { tabindex: 0 }, [causes[index].text]);
  for (const event of ["mouseenter", "focus"]) item.addEventListener(event, () => highlight([index]));
  for (const event of ["mouseleave", "blur"]) item.addEventListener(event, () => highlight(steps[shown].causes));
  return item;
}

function show(wanted) {
  shown = Math.max(0, Math.min(last, wanted));
  const step = steps[shown];
  const soFar = Array.from({ length: shown + 1 }, (_, i) => i);
  const options = { fresh: new Set(step.fresh), zoom: Math.max(1, Math.min(1.8, 13 / scene.size[0])) };
  byId("board").replaceChildren(...positionElements(positionAfter(shown), soFar, options));
  byId("place").textContent = shown === 0 ? "" : `Step ${shown} of ${last}`;
  byId("sentence").textContent = shown === 0 ? "The starting position" : step.text;
  byId("causes").replaceChildren(...step.causes.map(causeElement));
  highlight(step.causes);
  byId("slider").value = shown;
  // A button that is really disabled would drop the keyboard's focus.
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", shown === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", shown === last);
}

function go(wanted) {
  show(wanted);
  window.location.replace(`#step=${shown}`);
}

function followAddress() {
  const wanted = Number(/^#step=(\d+)$/.exec(window.location.hash)?.[1] ?? 0);
  if (wanted !== shown || shown === 0) show(wanted);
}

const moves = {
  first: () => go(0),
  back: () => go(shown - 1),
  next: () => go(shown + 1),
  last: () => go(last),
};
for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", move);
onKeys(document, { Home: moves.first, ArrowLeft: moves.back, ArrowRight: moves.next, End: moves.last });
byId("slider").max = last;
// Browsers limit how often the address may change, so it waits for the slider to be let go.
byId("slider").addEventListener("input", ({ target }) => show(target.valueAsNumber));
byId("slider").addEventListener("change", ({ target }) => go(target.valueAsNumber));
window.addEventListener("hashchange", followAddress);
fillLegend();
followAddress();
