// The tree page's controls.
let current = nodes[0];
let timer = null;
// Unfolded only to reach a node. They fold again once left, so that playing keeps the tree narrow.
const passing = new Set();

const nextSolution = () => nodes.find((node) => node.index > current.index && node.isSolution);

function refreshButtons() {
  setEnabled("back", current.index > 0);
  setEnabled("step", current.index < nodes.length - 1);
  setEnabled("solution", Boolean(nextSolution()));
  for (const id of ["fold", "unfold-all"]) setEnabled(id, current.children.length > 0);
  byId("fold").textContent = current.open ? "Fold" : "Unfold";
  byId("play").textContent = timer === null ? "Play" : "Pause";
}

// With `steady`, the tree scrolls no more than it must, as befits a click on it.
function show(node, { redraw = false, steady = false } = {}) {
  current = node;
  const path = pathTo(node);
  const left = [...passing].filter((other) => node.index < other.index || node.index >= other.end);
  const entered = path.slice(0, -1).filter((other) => !other.open);
  for (const other of left) setOpen(other, false);
  for (const other of entered) passing.add(Object.assign(other, { open: true }));
  if (redraw || left.length > 0 || entered.length > 0) drawTree();
  describe(path);
  highlight(path, steady);
  refreshButtons();
}

function select(node, options) {
  if (!node) return;
  show(node, options);
  keepInAddress({ node: node.index + 1 });
}

// On a narrow screen, one of these at a time lies under the board.
const TABS = ["tree", "matrix", "reasons"];

function showTab(tab) {
  document.body.dataset.tab = tab;
  for (const other of TABS) byId(`tab-${other}`).setAttribute("aria-pressed", other === tab);
}

function setOpen(node, open) {
  node.open = open && node.children.length > 0;
  passing.delete(node);
}

// What the user folds or unfolds stays so, and stays in sight.
function fold(top, affected, open) {
  for (const node of pathTo(top)) passing.delete(node);
  for (const node of affected) setOpen(node, open);
  select(top, { redraw: true, steady: true });
}

function pause() {
  clearTimeout(timer);
  timer = null;
  refreshButtons();
}

function playOn() {
  timer = setTimeout(playOn, 1000 / 2 ** byId("speed").valueAsNumber);
  select(nodes[(current.index + 1) % nodes.length]);
  if (current.index === nodes.length - 1) pause();
}

function sibling(way) {
  const family = current.up?.children ?? [];
  return family[family.indexOf(current) + way];
}

// Level by level, while the tree still fits the window.
function unfoldTop() {
  const room = Math.max(4, byId("tree").clientWidth / NODE_WIDTH);
  const queue = [nodes[0]];
  let columns = 1;
  for (const node of queue) {
    const added = node.children.length + node.cutOff - 1;
    if (node.children.length === 0 || node.depth > 5 || (node.up && columns + added > room))
      continue;
    columns += added;
    setOpen(node, true);
    for (const child of node.children) queue.push(child);
  }
}

function listenToTree() {
  const moves = {
    restart: () => select(nodes[0]),
    back: () => select(nodes[current.index - 1]),
    step: () => select(nodes[current.index + 1]),
    play: () => (timer === null ? playOn() : pause()),
    solution: () => select(nextSolution()),
    fold: () => fold(current, [current], !current.open),
    "unfold-all": () => fold(current, nodes.slice(current.index, current.end), true),
  };
  onButtons(moves);
  for (const tab of TABS) onButtons({ [`tab-${tab}`]: () => showTab(tab) });
  onButtons({
    named: () => {
      wantsNames = !wantsNames;
      showMatrix(pathTo(current));
    },
  });
  onKeys(document, {
    Home: moves.restart,
    p: moves.back,
    n: moves.step,
    " ": moves.play,
    s: moves.solution,
    Enter: moves.fold,
    u: moves["unfold-all"],
    ArrowUp: () => select(current.up),
    ArrowDown: () => select(current.children[0]),
    ArrowLeft: () => select(sibling(-1)),
    ArrowRight: () => select(sibling(1)),
  });
  byId("canvas").addEventListener("click", ({ target }) => {
    const node = nodes[target.closest(".node")?.dataset.index];
    if (!node) return;
    pause();
    if (target.matches(".toggle") || node === current) fold(node, [node], !node.open);
    else select(node, { steady: true });
  });
  byId("trail").addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    pause();
    select(nodes[target.dataset.index]);
  });
  new ResizeObserver(() => highlight(pathTo(current), true)).observe(byId("tree"));
}

if (nodes.length > 0) {
  fillLegend();
  showTab("tree");
  unfoldTop();
  listenToTree();
  followAddress((number) => show(nodes[number("node") - 1] ?? nodes[0], { redraw: true }));
}
