/* global scene, UNIT, html, svg */
/* exported framedBoard, overlayBoard */
// A board of several layers is a picture for each, so that they wrap rather than shrink.
const layerCentres = scene.layers.map(([low, high]) =>
  [0, 1].map((axis) => ((low[axis] + high[axis]) / 2) * UNIT),
);
const layersByPoint = new Map();

// `point` is "x,y", in pixels of the scene.
function layerAt(point) {
  if (!layersByPoint.has(point)) {
    const [x, y] = point.split(",").map(Number);
    const distances = layerCentres.map((centre) => Math.hypot(centre[0] - x, centre[1] - y));
    layersByPoint.set(point, distances.indexOf(Math.min(...distances)));
  }
  return layersByPoint.get(point);
}

// Deals texts and paths out to the layers. Each stretch of a path goes where it starts.
function byLayer(elements) {
  if (layerCentres.length === 0) return [elements];
  const layers = layerCentres.map(() => []);
  for (const element of elements) {
    if (!element.hasAttribute("d")) {
      layers[layerAt(`${element.getAttribute("x")},${element.getAttribute("y")}`)].push(element);
      continue;
    }
    const paths = new Map();
    for (const [stretch, start] of element.getAttribute("d").matchAll(/M([-\d.,]+)[^M]*/g)) {
      const layer = layerAt(start);
      paths.set(layer, (paths.get(layer) ?? "") + stretch);
    }
    for (const [layer, d] of paths) {
      const part = element.cloneNode();
      part.setAttribute("d", d);
      layers[layer].push(part);
    }
  }
  return layers;
}

// The margin is in pixels of the scene.
function framedBoard(elements, margin, zoom) {
  const frames = scene.layers.length > 0 ? scene.layers : [[[0, 0], scene.size]];
  const [width, height] = [0, 1].map((axis) =>
    Math.max(...frames.map(([low, high]) => (high[axis] - low[axis]) * UNIT + 2 * margin)),
  );
  const pictures = byLayer(elements).map((parts, layer) => {
    const [left, top] = frames[layer][0].map((length) => length * UNIT - margin);
    const label = frames.length > 1 ? scene.captions[layer]?.text : undefined;
    const viewBox = `${left} ${top} ${width} ${height}`;
    const attributes = { role: "img", "aria-label": label ?? "Board", viewBox };
    const style = `--across: ${width / UNIT}`;
    return svg("svg", { class: "board", width: width * zoom, style, ...attributes }, parts);
  });
  if (pictures.length === 1) return pictures[0];
  const style = `--across: ${width / UNIT}; --layers: ${pictures.length}; --zoom: ${zoom}`;
  return html("div", { class: "layers", style }, pictures);
}

// Lays elements over the board in `holder`, in the place of any earlier ones of this kind.
function overlayBoard(holder, kind, elements) {
  const layers = byLayer(elements);
  holder.querySelectorAll(".board").forEach((picture, layer) => {
    picture.querySelector(`.${kind}`)?.remove();
    picture.append(svg("g", { class: kind }, layers[layer]));
  });
}
