// What is left of the exact-cover matrix at a node, with what the node itself took out.
const LARGEST_TABLE = 4000; // Entries. A larger matrix is drawn as dots.

// `path` runs from the root to the node.
function matrixElements(path) {
  const node = path.at(-1);
  const above = path.slice(0, -1);
  const indices = (list, gone) => list.map((_, i) => i).filter((i) => !gone.has(i));
  const rows = indices(data.options, new Set(above.flatMap((n) => [...n.removed, ...n.chosen])));
  const columns = indices(data.items, new Set(above.flatMap((n) => n.covered)));
  const [chosen, removed, covered] = [node.chosen, node.removed, node.covered].map(
    (list) => new Set(list),
  );
  const rowKind = (row) => (chosen.has(row) ? "chosen" : removed.has(row) ? "gone" : "");
  const columnKind = (column) =>
    covered.has(column) ? "gone" : column === node.branchItem ? "next" : "";
  const options = rows.filter((row) => !rowKind(row)).length;
  const items = columns.filter((column) => !covered.has(column)).length;

  const heading =
    `Matrix: ${options.toLocaleString("en")} of ${counted(data.options.length, "option")} and ` +
    `${items.toLocaleString("en")} of ${counted(data.items.length, "item")} left`;
  const parts = [html("h3", {}, [heading])];
  if (node.branchItem >= 0)
    parts.push(html("p", { class: "faint" }, [`Next item: ${data.items[node.branchItem]}`]));
  const draw = (rows.length + 1) * (columns.length + 1) <= LARGEST_TABLE ? matrixTable : matrixDots;
  return [...parts, ...draw(rows, columns, rowKind, columnKind)];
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
  return [
    html("table", {}, [
      html("thead", {}, [html("tr", {}, [html("th"), ...head])]),
      html("tbody", {}, body),
    ]),
  ];
}

// The frame is the whole matrix, so what is left shrinks towards one corner.
function matrixDots(rows, columns, rowKind) {
  const canvas = html("canvas", {
    width: 900,
    height: 400,
    role: "img",
    "aria-label": "The matrix",
  });
  const pen = canvas.getContext("2d");
  const style = getComputedStyle(document.documentElement);
  const [ink, bad, accent] = ["--ink", "--bad", "--accent"].map((name) =>
    style.getPropertyValue(name),
  );
  const width = canvas.width / data.items.length;
  const height = canvas.height / data.options.length;
  const place = new Map(columns.map((column, x) => [column, x]));
  const ordered = ["", "gone", "chosen"].flatMap((kind) =>
    rows.filter((row) => rowKind(row) === kind),
  );
  ordered.forEach((row, y) => {
    pen.fillStyle = { "": ink, gone: bad, chosen: accent }[rowKind(row)];
    for (const item of data.options[row].items) {
      if (place.has(item))
        pen.fillRect(
          place.get(item) * width,
          y * height,
          Math.max(1, width - 1),
          Math.max(1, height),
        );
    }
  });
  const key =
    "A row for each option and a column for each item. The rows that this step removes come last, in orange.";
  return [canvas, html("p", { class: "faint" }, [key])];
}
