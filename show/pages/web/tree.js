// The tree page's controls, and the panel that describes the chosen node.
let current = nodes[0];
let timer = null;
// Unfolded only to reach a node. They fold again once left, so that playing keeps the tree narrow.
const passing = new Set();

function outcomeText(node) {
  if (node.deadEnd >= 0) return `Dead end: ${data.causes[node.deadEnd]}`;
  if (node.isSolution) return "A solution.";
  return `From here: ${subtreeCounts(node).join(", ")}${node.cutOff ? " (not all recorded)" : ""}.`;
}

function deductionElements(node) {
  const entries = node.deductions.map(([text, cause]) =>
    html("li", {}, [
      text,
      html("span", { class: "faint" }, [cause >= 0 ? ` — ${data.causes[cause]}` : ""]),
    ]),
  );
  if (node.more > 0)
    entries.push(html("li", { class: "faint" }, [`and ${node.more.toLocaleString("en")} more`]));
  return entries;
}

function describe(path) {
  const position = new Array(puzzle.slots).fill(OPEN);
  for (const node of path) {
    for (const [slot, code] of node.changes) position[slot] = code;
  }
  const fresh = new Set(current.up ? current.changes.map(([slot]) => slot) : []);
  byId("choice").textContent = choiceText(current);
  byId("place").textContent =
    `Node ${(current.index + 1).toLocaleString("en")} of ${nodes.length.toLocaleString("en")} recorded, at depth ${current.depth}`;
  byId("outcome").textContent = outcomeText(current);
  byId("outcome").className = nodeKind(current);
  const steps = path.map((node) => node.index);
  byId("board").replaceChildren(...positionElements(position, steps, { fresh }));
  if (data.items.length > 0) byId("matrix").replaceChildren(...matrixElements(path));
  byId("deductions").replaceChildren();
  filled(byId("deductions"), {}, deductionElements(current));
}

const nextSolution = () => nodes.find((node) => node.index > current.index && node.isSolution);

function refreshButtons() {
  byId("back").disabled = current.index === 0;
  byId("step").disabled = current.index === nodes.length - 1;
  byId("solution").disabled = !nextSolution();
  byId("fold").disabled = byId("unfold-all").disabled = current.children.length === 0;
  byId("fold").textContent = current.open ? "Fold" : "Unfold";
  byId("play").textContent = timer === null ? "Play" : "Pause";
}

function select(node, redraw = false) {
  if (!node) return;
  current = node;
  const path = pathTo(node);
  const left = [...passing].filter((other) => node.index < other.index || node.index >= other.end);
  const entered = path.slice(0, -1).filter((other) => !other.open);
  for (const other of left) setOpen(other, false);
  for (const other of entered) passing.add(Object.assign(other, { open: true }));
  if (redraw || left.length > 0 || entered.length > 0) drawTree();
  highlight(path);
  describe(path);
  refreshButtons();
}

function setOpen(node, open) {
  node.open = open && node.children.length > 0;
  passing.delete(node);
}

// What the user folds or unfolds stays so, and stays in sight.
function fold(top, affected, open) {
  for (const node of pathTo(top)) passing.delete(node);
  for (const node of affected) setOpen(node, open);
  select(top, true);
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
  for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", move);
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
    else select(node);
  });
}

if (nodes.length > 0) {
  fillLegend();
  unfoldTop();
  listenToTree();
  select(nodes[0], true);
}
