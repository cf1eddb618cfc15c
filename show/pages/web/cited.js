/* global data, puzzle, scene, OPEN, hasPieces, byId, svg, tilePaths, labelElement, overlayBoard */
/* exported nameCells, shadeCauses, shadesOnPointing */
// Shows on the board what the words beside it speak of. cause_table.cpp writes the data.

// A cell that has a name bears it at its top.
function nameElement(name, cell) {
  const { centre, outline } = scene.tiles[cell];
  const inCorner = outline.length === 4 && name.length === 1 && !scene.ballRadius;
  const place = [centre[0] - (inCorner ? 0.34 : 0), centre[1] - (inCorner ? 0.33 : 0.3)];
  return labelElement(place, name, inCorner ? 0.27 : 0.2, 0.8, "name");
}

// Given a position, the empty cells that have no name show their coordinates.
function nameCells(position) {
  const isEmpty = (cell) =>
    (!puzzle.hasValues || position[cell] === OPEN) &&
    (!hasPieces || position[puzzle.firstCover + cell] === OPEN);
  const labels = data.names.flatMap((name, cell) => {
    if (name) return [nameElement(name, cell)];
    if (!position || data.switches || scene.tiles[cell].sign || !isEmpty(cell)) return [];
    const point = data.points[cell].replace(/[() ]/g, "");
    return [labelElement(scene.tiles[cell].centre, point, 0.28, 0.8, "name")];
  });
  overlayBoard(byId("board"), "names", labels);
}

// Shades the cells, links and vars of these causes, and no others.
function shadeCauses(indices, position) {
  const cited = indices.map((index) => data.causes[index]);
  const shapesOf = ({ shapes, tile }) =>
    tile === undefined ? shapes : tilePaths.filter((_, cell) => position[cell] === tile);
  const shapes = [...new Set(cited.flatMap(shapesOf))];
  overlayBoard(byId("board"), "cited", shapes.map((d) => svg("path", { d })));
  const slots = cited.flatMap((cause) => cause.slots);
  for (const variable of byId("board").querySelectorAll("[data-first]")) {
    const first = Number(variable.dataset.first);
    const end = first + Number(variable.dataset.size);
    variable.classList.toggle("cited", slots.some((slot) => slot >= first && slot < end));
  }
}

// While the mouse or the focus is on the item, `shade` is given its cause alone; then, nothing.
function shadesOnPointing(item, cause, shade) {
  item.tabIndex = 0;
  for (const event of ["mouseenter", "focus"]) item.addEventListener(event, () => shade([cause]));
  for (const event of ["mouseleave", "blur"]) item.addEventListener(event, () => shade());
  return item;
}
