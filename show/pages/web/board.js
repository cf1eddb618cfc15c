// Draws a position flat. Users' text enters the page only as text nodes and attribute values.
//
// A position has one code per slot. An unknown's is an index in puzzle.values. From
// puzzle.firstCover on, each cell has an index in puzzle.placements. puzzle.scene is scene.hpp's.
const data = JSON.parse(document.getElementById("data").textContent);
const { puzzle } = data;
const { scene } = puzzle;
const BARE = -1;
const OPEN = -2;
const UNIT = 40; // Pixels to one unit of the scene.
const hasPieces = puzzle.pieces.length > 0;

const byId = (id) => document.getElementById(id);
const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children) node.append(child);
  return node;
}

function html(tag, attributes = {}, children = []) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, children = []) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const valueText = (code) => (code === OPEN ? "?" : puzzle.values[code]);

// Per cell: its colour, if it has one; its label and note; and the group that outlines go round.
function paintCells(position) {
  const copies = new Map();
  const used = new Map();
  const copyLabel = (code) => {
    const piece = puzzle.pieces[puzzle.placements[code].piece];
    if (piece.numbered && !copies.has(code)) {
      used.set(piece, (used.get(piece) ?? 0) + 1);
      copies.set(code, `${piece.key}#${used.get(piece)}`);
    }
    return copies.get(code) ?? piece.key;
  };
  return scene.tiles.map((tile, i) => {
    const group = hasPieces ? position[puzzle.firstCover + i] : tile.region;
    const cell = { group, label: "", note: "", colour: null };
    if (puzzle.hasValues && position[i] !== OPEN) cell.label = valueText(position[i]);
    if (scene.shaded && cell.label === "1") cell.colour = puzzle.palette[0];
    if (hasPieces && group >= 0) {
      cell.colour = puzzle.palette[puzzle.placements[group].colour];
      cell[puzzle.hasValues ? "note" : "label"] = copyLabel(group);
    } else if (group === OPEN && data.owners) {
      cell[puzzle.hasValues ? "note" : "label"] = data.owners[i];
    } else if (group === BARE && !puzzle.hasValues) {
      cell.label = "·";
    }
    return cell;
  });
}

const xy = ([x, y]) => `${(x * UNIT).toFixed(1)},${(y * UNIT).toFixed(1)}`;
const fontSize = (text, size, room) => Math.min(size, room / (0.64 * text.length));

function ringPath([x, y], radius) {
  const arc = `A${xy([radius, radius])} 0 0 0 `;
  return `M${xy([x - radius, y])}${arc}${xy([x + radius, y])}${arc}${xy([x - radius, y])}`;
}

const tilePaths = scene.tiles.map((tile) =>
  scene.ballRadius
    ? ringPath(tile.centre, 0.84 * scene.ballRadius)
    : `M${tile.outline.map(xy).join("L")}z`,
);
const seamPaths = scene.seams.map(([from, to]) => `M${xy(from)}L${xy(to)}`);

// Joins the paths that have the same key, so that a board is a handful of elements.
function joinedPaths(paths, keyOf) {
  const joined = new Map();
  paths.forEach((path, i) => {
    const key = keyOf(i);
    if (key) joined.set(key, (joined.get(key) ?? "") + path);
  });
  return [...joined];
}

function seamClass([, , a, b], cells) {
  const together = b >= 0 && cells[a].group === cells[b].group;
  if (scene.ballRadius) return together && hasPieces && cells[a].group >= 0 ? "rods" : null;
  if (together) return "thin";
  return hasPieces && (cells[a].colour || cells[b]?.colour) ? "piece-edge" : "thick";
}

function labelElement([x, y], text, size, room, kind) {
  const fitted = fontSize(text, size, room);
  const place = { x: x * UNIT, y: (y + 0.36 * fitted) * UNIT, "font-size": fitted * UNIT };
  return svg("text", { ...place, class: kind }, [text]);
}

function cellLabels(tile, cell) {
  const [x, y] = tile.centre;
  const note = cell.note + tile.sign;
  const kind = `${cell.colour ? "on-piece" : ""} ${tile.given ? "given" : ""}`;
  const labels = [];
  if (cell.label)
    labels.push(labelElement([x, note ? y - 0.11 : y], cell.label, note ? 0.4 : 0.46, 0.76, kind));
  if (note) labels.push(labelElement([x, y + 0.22], note, 0.22, 0.6, kind));
  return labels;
}

function boardElement(position, fresh, zoom) {
  const cells = paintCells(position);
  const fillOf = (i) => cells[i].colour ?? (scene.tiles[i].given ? "var(--given)" : "var(--panel)");
  const fills = joinedPaths(tilePaths, fillOf).map(([fill, d]) =>
    svg("path", { d, style: `fill: ${fill}`, class: scene.ballRadius ? "ball" : "" }),
  );
  const seams = joinedPaths(seamPaths, (i) => seamClass(scene.seams[i], cells)).map(([kind, d]) =>
    svg("path", { d, class: kind }),
  );
  const isFresh = (i) =>
    (puzzle.hasValues && fresh.has(i)) || (hasPieces && fresh.has(puzzle.firstCover + i));
  const rings = scene.tiles.map((tile, i) => (isFresh(i) ? ringPath(tile.centre, 0.36) : ""));
  return framedBoard(
    [
      ...(scene.ballRadius ? [...seams, ...fills] : [...fills, ...seams]),
      svg("path", { class: "dots", d: scene.dots.map((at) => `M${xy(at)}h0`).join("") }),
      svg("path", { class: "fresh", d: rings.join("") }),
      ...scene.captions.map(({ at, text }) =>
        labelElement([at[0], at[1] - 0.12], text, 0.34, Infinity, "caption"),
      ),
      ...scene.tiles.flatMap((tile, i) => cellLabels(tile, cells[i])),
    ],
    4,
    zoom,
  );
}

// The values of the slots from `first`, in a pair of brackets for each of the lengths.
function gridText(position, first, [length, ...inner]) {
  if (length === undefined) return valueText(position[first]);
  const stride = inner.reduce((product, factor) => product * factor, 1);
  const entries = Array.from({ length }, (_, i) => gridText(position, first + i * stride, inner));
  return `[${entries.join(", ")}]`;
}

function variablesElement(position, fresh) {
  return html(
    "div",
    { class: "variables" },
    puzzle.variables.map(({ name, first, size, lengths }) => {
      const slots = Array.from({ length: size }, (_, i) => first + i);
      const kind = slots.some((slot) => fresh.has(slot)) ? "fresh" : "";
      const attributes = { class: kind, "data-first": first, "data-size": size };
      return html("span", attributes, [`${name} = ${gridText(position, first, lengths)}`]);
    }),
  );
}

// The vars of a DLX file are its options, of which only those taken are of interest.
function optionsElement(position, fresh) {
  const taken = puzzle.variables.filter(({ first }) => valueText(position[first]) === "1");
  return html(
    "div",
    { class: "variables" },
    taken.map(({ name, first }) => html("span", { class: fresh.has(first) ? "fresh" : "" }, [name])),
  );
}

// The board and the vars. The slots in `fresh` are ringed. `steps` are the entries of data.switches
// that lead to the position, for a board that comes painted.
function positionElements(position, steps, { fresh = new Set(), zoom = 1 } = {}) {
  const parts = [];
  if (data.switches) parts.push(elementsBoard(steps.map((step) => data.switches[step]), zoom));
  else if (scene.tiles.length > 0) parts.push(boardElement(position, fresh, zoom));
  if (puzzle.hasOptions) parts.push(optionsElement(position, fresh));
  else if (puzzle.variables.length > 0) parts.push(variablesElement(position, fresh));
  return parts;
}

function fillLegend() {
  const entries = puzzle.pieces.flatMap(({ key, name }, i) => {
    const style = `background: ${puzzle.palette[i % puzzle.palette.length]}`;
    return key === name ? [] : [html("span", {}, [html("b", { style }, [key]), ` ${name}`])];
  });
  if (scene.flavours) entries.push(html("span", {}, [scene.flavours]));
  filled(byId("legend"), {}, entries);
}
