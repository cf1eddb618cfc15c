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

function subtreeCounts(node) {
  return [counted(node.nodes, "node"), counted(node.solutions, "solution")].map((text) =>
    node.partial ? `≥ ${text}` : text,
  );
}

function noteText(node) {
  if (node.deadEnd >= 0) return `✕ ${data.causes[node.deadEnd]}`;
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
  const parts = [
    html("div", { class: "box" }, [choiceText(node).replace(/(\d,) (?=-?\d)/g, "$1")]),
  ];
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

function drawTree() {
  const { shown, columns } = layOut();
  const cut = shown.filter((node) => node.open && node.cutOff);
  const width = columns * NODE_WIDTH;
  const height = levelTop(shown.reduce((most, node) => Math.max(most, node.depth), 0)) + 100;
  const edges = [
    ...shown.slice(1).map((node) => edgePath(node.up, node.x)),
    ...cut.map((node) => edgePath(node, node.restX)),
  ];
  const lines = svg("svg", { width, height }, [
    svg("path", { d: edges.join("") }),
    svg("path", { id: "path", class: "path" }),
  ]);
  byId("canvas").replaceChildren(lines);
  filled(byId("canvas"), { style: `width: ${width}px; height: ${height}px` }, [
    ...shown.map(nodeElement),
    ...cut.map(restElement),
  ]);
}

function highlight(path) {
  const element = byId(`node-${path.at(-1).index}`);
  document.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
  element.setAttribute("aria-selected", true);
  element.scrollIntoView({ block: "nearest", inline: "nearest" });
  byId("tree").setAttribute("aria-activedescendant", element.id);
  byId("path").setAttribute(
    "d",
    path
      .slice(1)
      .map((node) => edgePath(node.up, node.x))
      .join(""),
  );
}
