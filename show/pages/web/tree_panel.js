/* global data, puzzle, nodes, OPEN, byId, html, filled, counted, positionElements, showMatrix */
/* global choiceText, shortChoice, nodeKind, subtreeCounts, nameCells, shadeCauses, shadesOnPointing */
/* exported describe */
// All that the tree page says of the chosen node: the path to it, the board and the reasons.
const LONGEST_TRAIL = 200;

function outcomeText(node) {
  if (node.deadEnd >= 0) return `Dead end: ${data.causes[node.deadEnd].text}`;
  if (node.isSolution) return "A solution.";
  return `From here: ${subtreeCounts(node).join(", ")}${node.cutOff ? " (not all recorded)" : ""}.`;
}

function deductionElements(node, shade) {
  const entries = node.deductions.map(([text, cause]) => {
    if (cause < 0) return html("li", {}, [text]);
    const why = html("span", { class: "faint" }, [` — ${data.causes[cause].text}`]);
    return shadesOnPointing(html("li", {}, [text, why]), cause, shade);
  });
  if (node.more > 0) {
    entries.push(html("li", { class: "faint" }, [`and ${node.more.toLocaleString("en")} more`]));
  }
  return entries;
}

// The arrow keys reach these nodes, so Tab passes them by.
function showTrail(path) {
  const parts = path.slice(-LONGEST_TRAIL).flatMap((node) => {
    const attributes = { tabindex: -1, title: choiceText(node), "data-index": node.index };
    return [node.up ? " › " : "", html("button", attributes, [shortChoice(node)])];
  });
  byId("trail").replaceChildren(path.length > LONGEST_TRAIL ? "…" : "", ...parts);
  byId("trail").scrollTop = byId("trail").scrollHeight;
}

// Returns what shades some causes on it, or else those of the dead end.
function showBoard(path) {
  const node = path.at(-1);
  const position = new Array(puzzle.slots).fill(OPEN);
  for (const { changes } of path) {
    for (const [slot, code] of changes) position[slot] = code;
  }
  const fresh = new Set(node.up ? node.changes.map(([slot]) => slot) : []);
  const steps = path.map(({ index }) => index);
  byId("board").replaceChildren(...positionElements(position, steps, { fresh }));
  nameCells(position);
  return (pointed) => {
    byId("board").classList.toggle("failed", !pointed);
    shadeCauses(pointed ?? [node.deadEnd, node.emptiedBy].filter((cause) => cause >= 0), position);
  };
}

function describe(path) {
  const node = path.at(-1);
  byId("choice").textContent = byId("choice").title = choiceText(node);
  byId("place").replaceChildren(
    `Node ${(node.index + 1).toLocaleString("en")}`,
    html("span", { class: "wide" }, [` of ${nodes.length.toLocaleString("en")} recorded`]),
    `, at depth ${node.depth}`,
  );
  byId("outcome").textContent = outcomeText(node);
  byId("outcome").className = nodeKind(node);
  byId("unrecorded").classList.toggle("here", node.cutOff);
  showTrail(path);
  const shade = showBoard(path);
  if (data.items.length > 0) showMatrix(path);
  byId("deductions").replaceChildren();
  filled(byId("deductions"), {}, deductionElements(node, shade));
  shade();
}

byId("matrix").hidden = byId("tab-matrix").hidden = data.items.length === 0;
byId("unrecorded").hidden = !nodes.some((node) => node.cutOff);
byId("recorded").textContent = counted(data.steps, "step");
byId("uncounted").hidden = !nodes[0].partial;
