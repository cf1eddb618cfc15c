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
    // scrollIntoView would also scroll a page that holds this one in a frame.
    window.scrollBy(0, Math.min(0, byId("stage").getBoundingClientRect().top));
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
  byId("cards").classList.toggle("few", end - start <= 4);
  setEnabled("earlier", start > 0);
  setEnabled("later", end < solutions.length);
}

function show(index) {
  chosen = clamped(index);
  const start = chosen - (chosen % pageSize());
  if (start !== pageStart) showPage(start);
  for (const card of byId("cards").children) {
    card.setAttribute("aria-current", Number(card.dataset.index) === chosen);
  }
  byId("number").value = chosen + 1;
  setEnabled("previous", chosen > 0);
  setEnabled("next", chosen < solutions.length - 1);
  byId("flat").replaceChildren(...solutionElements(chosen, { zoom: 1.3 }));
  solidView?.show(positionOf(chosen));
}

function choose(index) {
  show(index);
  const isUsual = byId("page-size").selectedIndex === 0;
  keepInAddress({ solution: chosen + 1, ...(!isUsual && { "per-page": pageSize() }) });
}

function showAddress(number) {
  const sizes = [...byId("page-size").options].map((option) => Number(option.value));
  byId("page-size").selectedIndex = Math.max(0, sizes.indexOf(number("per-page")));
  pageStart = null;
  show((number("solution") ?? 1) - 1);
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
  onButtons(moves);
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
  byId("print").hidden = isEmbedded; // A sandbox forbids it.
  fillLegend();
  offerPageSizes();
  listenToAtlas();
  followAddress(showAddress);
}
