// What is left of the exact-cover matrix at a node, with what the node itself took out.
const LARGEST_TABLE = 4000; // Entries. A larger matrix is drawn as dots.
const DOTS = 300; // Each way. More rows or columns than this share dots.
const TALLEST_ROW = 12; // In dots.

const fitsTable = (rows, columns) => (rows.length + 1) * (columns.length + 1) <= LARGEST_TABLE;
// Only the reader changes this, so the matrix keeps its form as it shrinks. A table needs room.
let wantsNames = fitsTable(data.options, data.items) && Math.min(innerWidth, innerHeight) > 620;

// `path` runs from the root to the node.
function showMatrix(path) {
  const node = path.at(-1);
  const above = path.slice(0, -1);
  const indices = (list, gone) => list.map((_, i) => i).filter((i) => !gone.has(i));
  const found = indices(data.options, new Set(above.flatMap((n) => [...n.removed, ...n.chosen])));
  const columns = indices(data.items, new Set(above.flatMap((n) => n.covered)));
  const [chosen, removed, covered] = [node.chosen, node.removed, node.covered].map(
    (list) => new Set(list),
  );
  const rowKind = (row) => (chosen.has(row) ? "chosen" : removed.has(row) ? "gone" : "");
  const columnKind = (column) =>
    covered.has(column) ? "gone" : column === node.branchItem ? "next" : "";
  const rows = ["chosen", "", "gone"].flatMap((kind) => found.filter((row) => rowKind(row) === kind));
  const options = rows.filter((row) => !rowKind(row)).length;
  const items = columns.filter((column) => !covered.has(column)).length;

  byId("matrix-size").textContent =
    `${options.toLocaleString("en")} of ${counted(data.options.length, "option")} and ` +
    `${items.toLocaleString("en")} of ${counted(data.items.length, "item")} left`;
  const next = node.branchItem >= 0 ? `Next item: ${data.items[node.branchItem]}` : "No next item";
  byId("matrix-next").textContent = next;
  const canName = fitsTable(rows, columns);
  setEnabled("named", canName || wantsNames);
  byId("named").setAttribute("aria-pressed", wantsNames);
  const draw = wantsNames && canName ? matrixTable : matrixDots;
  byId("matrix-view").replaceChildren(draw(rows, columns, rowKind, columnKind));
}

function matrixTable(rows, columns, rowKind, columnKind) {
  const head = columns.map((column) =>
    html("th", { class: columnKind(column) }, [data.items[column]]),
  );
  const body = rows.map((row) => {
    const { name, items } = data.options[row];
    const entries = columns.map((column) =>
      html("td", { class: columnKind(column) === "next" ? "next" : "" }, [
        items.includes(column) ? "1" : "",
      ]),
    );
    return html("tr", { class: rowKind(row) }, [html("th", {}, [name]), ...entries]);
  });
  return html("table", {}, [
    html("thead", {}, [html("tr", {}, [html("th"), ...head])]),
    html("tbody", {}, body),
  ]);
}

// The frame is as wide as the whole matrix. The style sheet gives the colours.
function matrixDots(rows, columns, rowKind, columnKind) {
  const across = Math.min(DOTS, data.items.length);
  const place = new Map(columns.map((item, i) => [item, Math.floor((i * across) / data.items.length)]));
  const taken = rows.filter((row) => rowKind(row) === "chosen").length;
  const takenHeight = Math.min(TALLEST_ROW, DOTS / 4 / Math.max(1, taken));
  const rowHeight = Math.min(TALLEST_ROW, (DOTS - taken * takenHeight) / (rows.length - taken));
  const dots = { "": new Set(), gone: new Set(), chosen: new Set() };
  let top = 0;
  for (const row of rows) {
    const kind = rowKind(row);
    const height = kind === "chosen" ? takenHeight : rowHeight;
    const rest = `,${Math.floor(top)}h.85v${Math.max(1, Math.floor(0.85 * height))}h-.85z`;
    for (const item of data.options[row].items) {
      if (place.has(item)) dots[kind].add(`M${place.get(item)}${rest}`);
    }
    top += height;
  }
  const next = columns.filter((column) => columnKind(column) === "next");
  const frame = { viewBox: `0 0 ${across} ${DOTS}`, preserveAspectRatio: "none" };
  return svg("svg", { ...frame, role: "img", "aria-label": "The matrix" }, [
    ...next.map((column) => svg("rect", { class: "next", x: place.get(column), width: 0.85, height: DOTS })),
    ...Object.entries(dots).map(([kind, d]) => svg("path", { class: kind, d: [...d].join("") })),
  ]);
}
