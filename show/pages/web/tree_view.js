// Lays out and draws the unfolded part of the tree. Nodes are in depth-first order, parents before
// children, so nothing here needs recursion.
const { nodes } = data;
const NODE_WIDTH = 124;
const LEVEL_HEIGHT = 76;

nodes.forEach((node, index) => {
  Object.assign(node, { index, children: [], open: false, up: nodes[node.parent] });
  node.depth = node.up ? node.up.depth + 1 : 0;
  node.up?.children.push(node);
});
// `end` is the index after the node's subtree.
for (const node of [...nodes].reverse()) node.end = node.children.at(-1)?.end ?? node.index + 1;

function pathTo(node) {
  const path = [];
  for (let at = node; at; at = at.up) path.push(at);
  return path.reverse();
}

const choiceText = (node) => node.choice || "start";
const shortChoice = (node) =>
  choiceText(node)
    .replace(/(\d,) (?=-?\d)/g, "$1")
    .replace(/^link\(cell(\(.*?\)), cell(\(.*?\))\)/, "$1–$2");

function subtreeCounts(node) {
  const bounded = (count, noun) => (node.partial ? "≥ " : "") + counted(count, noun);
  const size = node.about ? `≈ ${node.about} nodes` : bounded(node.nodes, "node");
  return [size, bounded(node.solutions, "solution")];
}

function noteText(node) {
  if (node.deadEnd >= 0) return `✕ ${data.causes[node.deadEnd].text}`;
  if (node.isSolution) return "✓ solution";
  if (node.open) return "";
  return (
    subtreeCounts(node).join("\n") +
    (node.children.length === 0 && node.cutOff ? "\nnot recorded" : "")
  );
}

const nodeKind = (node) => (node.deadEnd >= 0 ? "dead" : node.solutions > 0 ? "fruitful" : "");

// Leaves take the columns in turn, and a parent sits over its children but near their left end, to
// keep a wide tree's root in sight. A node with unrecorded children keeps one more column to say so.
function layOut() {
  const shown = [];
  let columns = 0;
  for (
    let index = 0;
    index < nodes.length;
    index = nodes[index].open ? index + 1 : nodes[index].end
  ) {
    shown.push(nodes[index]);
  }
  const closing = [];
  const close = (node) => {
    if (node.cutOff) node.restX = columns++ * NODE_WIDTH;
    const [first, last] = [node.children[0].x, node.cutOff ? node.restX : node.children.at(-1).x];
    node.x = Math.min((first + last) / 2, node.left + 2 * NODE_WIDTH);
  };
  for (const node of shown) {
    while (closing.length > node.depth) close(closing.pop());
    node.left = columns * NODE_WIDTH;
    if (node.open) closing.push(node);
    else node.x = columns++ * NODE_WIDTH;
  }
  while (closing.length > 0) close(closing.pop());
  return { shown, columns };
}

const levelTop = (depth) => 16 + depth * LEVEL_HEIGHT;

function edgePath(parent, x) {
  const top = levelTop(parent.depth);
  return `M${parent.x + NODE_WIDTH / 2},${top + 12}V${top + 54}H${x + NODE_WIDTH / 2}V${top + LEVEL_HEIGHT}`;
}

const placed = (x, depth) => `left: ${x + 4}px; top: ${levelTop(depth)}px`;

function nodeElement(node) {
  const parts = [html("div", { class: "box" }, [shortChoice(node)])];
  if (node.children.length > 0)
    parts.push(html("div", { class: "toggle" }, [node.open ? "⊖" : "⊕"]));
  parts.push(html("div", { class: "note" }, [noteText(node)]));
  return html(
    "div",
    {
      id: `node-${node.index}`,
      class: `node ${nodeKind(node)}`,
      style: placed(node.x, node.depth),
      title: `${choiceText(node)}\n${noteText(node)}`,
      role: "treeitem",
      "aria-level": node.depth + 1,
      "data-index": node.index,
      ...(node.children.length > 0 && { "aria-expanded": node.open }),
    },
    parts,
  );
}

function restElement(node) {
  const rest = node.children.reduce((left, child) => left - child.nodes, node.nodes - 1);
  const text = `${rest > 0 ? `${node.partial ? "≥ " : ""}${counted(rest, "node")}` : "more"}\nnot recorded`;
  return html(
    "div",
    { class: "node", style: placed(node.restX, node.depth + 1), "data-index": node.index },
    [html("div", { class: "note" }, [text])],
  );
}

let drawn = { shown: [], cut: [] };
// The nodes that have left their places to stay in sight, with those places.
const displaced = new Map();

function drawEdges() {
  const edges = [
    ...drawn.shown.slice(1).map((node) => edgePath(node.up, node.x)),
    ...drawn.cut.map((node) => edgePath(node, node.restX)),
  ];
  byId("edges").setAttribute("d", edges.join(""));
}

function drawTree() {
  const { shown, columns } = layOut();
  drawn = { shown, cut: shown.filter((node) => node.open && node.cutOff) };
  displaced.clear();
  const width = columns * NODE_WIDTH;
  const height = levelTop(shown.reduce((most, node) => Math.max(most, node.depth), 0)) + 100;
  const lines = svg("svg", { width, height }, [
    svg("path", { id: "edges" }),
    svg("path", { id: "path", class: "path" }),
  ]);
  byId("canvas").replaceChildren(lines);
  filled(byId("canvas"), { style: `width: ${width}px; height: ${height}px` }, [
    ...shown.map(nodeElement),
    ...drawn.cut.map(restElement),
  ]);
  drawEdges();
}

const within = (value, low, high) => Math.max(low, Math.min(high, value));

// Scrolls the tree alone: scrollIntoView would move the window too, and any page round it. Unless
// `steady`, the node comes to the foot of the view, which leaves most room for the path above it.
function scrollToNode(node, steady) {
  const view = byId("tree");
  const side = within((view.clientWidth - NODE_WIDTH) / 2, 0, NODE_WIDTH / 2);
  const right = node.x + NODE_WIDTH + side - view.clientWidth;
  view.scrollLeft = within(view.scrollLeft, right, node.x - side);
  const highest = levelTop(node.depth) - 8;
  const below = view.clientHeight > 4 * LEVEL_HEIGHT ? 2 * LEVEL_HEIGHT : LEVEL_HEIGHT;
  const lowest = Math.min(highest, levelTop(node.depth) + below - view.clientHeight);
  view.scrollTop = steady ? within(view.scrollTop, lowest, highest) : lowest;
}

// An ancestor slides towards the chosen node until it is in view. So it stays over its own subtree.
function keepInSight(path) {
  const { scrollLeft, clientWidth } = byId("tree");
  const places = new Map(displaced);
  for (const node of path) {
    const home = displaced.get(node) ?? node.x;
    const x = within(home, scrollLeft, scrollLeft + clientWidth - NODE_WIDTH);
    if (x !== home) displaced.set(node, home);
    places.set(node, x);
  }
  const moved = [...places].filter(([node, x]) => node.x !== x);
  for (const [node, x] of moved) {
    node.x = x;
    byId(`node-${node.index}`).style.cssText = placed(x, node.depth);
  }
  if (moved.length > 0) drawEdges();
}

function highlight(path, steady) {
  const node = path.at(-1);
  const element = byId(`node-${node.index}`);
  document.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
  element.setAttribute("aria-selected", true);
  byId("tree").setAttribute("aria-activedescendant", element.id);
  if (byId("tree").clientWidth >= NODE_WIDTH) {
    scrollToNode(node, steady);
    keepInSight(path);
  }
  const edges = path.slice(1).map((step) => edgePath(step.up, step.x));
  byId("path").setAttribute("d", edges.join(""));
}
