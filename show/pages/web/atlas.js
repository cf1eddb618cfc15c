// The atlas: one chosen solution, large, above a page of cards. Only that page is ever built.
const { solutions, shown } = data;
const positionOf = (index) => solutions[index].split(" ").map(Number);
const clamped = (index) => Math.max(0, Math.min(solutions.length - 1, index));

let chosen = 0;
let pageStart = null;
let solidView = null;
const pageSize = () => Number(byId("page-size").value);

// A solution, and under it the lines that `show` prints.
function solutionElements(index, options) {
  const lines = (shown[index] ?? []).map((line) => html("div", { class: "variables" }, [line]));
  return [...positionElements(positionOf(index), [index], options), ...lines];
}

function cardElement(index) {
  const card = html("button", { class: "card", "data-index": index }, [
    html("b", {}, [(index + 1).toLocaleString("en")]),
    ...solutionElements(index),
  ]);
  card.addEventListener("click", () => {
    choose(index);
    byId("stage").scrollIntoView({ block: "nearest" });
  });
  return card;
}

function showPage(start) {
  pageStart = start;
  const end = Math.min(solutions.length, start + pageSize());
  byId("cards").replaceChildren();
  for (let index = start; index < end; index++) byId("cards").append(cardElement(index));
  const [from, to, all] = [start + 1, end, solutions.length].map((n) => n.toLocaleString("en"));
  byId("range").textContent = `Solutions ${from} to ${to} of ${all}`;
  byId("earlier").disabled = start === 0;
  byId("later").disabled = end === solutions.length;
}

function choose(index) {
  chosen = clamped(index);
  const start = chosen - (chosen % pageSize());
  if (start !== pageStart) showPage(start);
  for (const card of byId("cards").children) {
    card.setAttribute("aria-current", Number(card.dataset.index) === chosen);
  }
  byId("number").value = chosen + 1;
  byId("previous").disabled = chosen === 0;
  byId("next").disabled = chosen === solutions.length - 1;
  byId("flat").replaceChildren(...solutionElements(chosen, { zoom: 1.3 }));
  solidView?.show(positionOf(chosen));
}

// Large boards start with fewer cards to a page.
function offerPageSizes() {
  const quick = Math.max(1, Math.min(120, Math.floor(12000 / puzzle.slots)));
  const sizes = [quick, 10 * quick].filter((size) => size < solutions.length);
  for (const size of sizes) byId("page-size").append(new Option(size, size));
  byId("page-size").append(new Option("all", solutions.length));
}

function listenToAtlas() {
  const moves = {
    previous: () => choose(chosen - 1),
    next: () => choose(chosen + 1),
    earlier: () => choose(pageStart - pageSize()),
    later: () => choose(pageStart + pageSize()),
    print: () => window.print(),
  };
  for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", move);
  onKeys(document, { ArrowLeft: moves.previous, ArrowRight: moves.next });
  byId("number").addEventListener("change", ({ target }) =>
    choose(Number.isFinite(target.valueAsNumber) ? Math.round(target.valueAsNumber) - 1 : chosen),
  );
  byId("page-size").addEventListener("change", () => {
    pageStart = null;
    choose(chosen);
  });
}

if (solutions.length > 0) {
  byId("atlas").hidden = false;
  byId("total").textContent = `of ${solutions.length.toLocaleString("en")}`;
  byId("number").max = solutions.length;
  byId("cards").style.setProperty("--card-width", `${Math.max(190, 24 * scene.size[0])}px`);
  document.body.classList.toggle("single", solutions.length === 1);
  if (scene.blocks.length > 0) solidView = new SolidView(byId("solid"));
  fillLegend();
  offerPageSizes();
  listenToAtlas();
  choose(0);
}
