// The picture of a board, with a cursor. It turns pointers and arrow keys into spots.
import { svg } from "../dom";
import type { Painted } from "./pad";
import type { Field, Layout, Point } from "./position";

/** A cell, or the middle of a link or a border. */
export interface Spot {
  name: string;
  at: Point;
  cell?: number;
  field?: Field;
  /** For a token: the one value that is entered here. */
  value?: string;
}

/** What is done with the board. */
export interface Tool {
  tap(spot: Spot): void;
  /** A drag begins, reaches a cell, or ends. `drag` says whether that did anything. */
  press(spot: Spot): void;
  drag(cell: number): boolean;
  release(): void;
  /** Whether it took the key. */
  key(spot: Spot, key: string): boolean;
  /** The buttons under the board. */
  palette(spot?: Spot): HTMLElement[];
  help: string;
}

const WAYS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

function least<Item>(items: Item[], cost: (item: Item) => number): Item | undefined {
  let [best, bound]: [Item | undefined, number] = [undefined, Infinity];
  for (const item of items) {
    if (cost(item) < bound) [best, bound] = [item, cost(item)];
  }
  return best;
}

// A field whose middle is taken, as where two leaps cross, gets no spot.
function spotsOf({ cells, fields, tokens }: Layout): Spot[] {
  const spots: Spot[] = cells.map(({ name, at }, cell) => ({ name, at, cell }));
  const taken = new Set(spots.map(({ at }) => String(at)));
  for (const field of fields) {
    const under = spots[field.cells[0] ?? -1];
    if (field.kind === "cell" && under) under.field = field;
    if (field.kind === "cell" || !field.at || taken.has(String(field.at))) continue;
    taken.add(String(field.at));
    spots.push({ name: field.name, at: field.at, field });
  }
  const places = new Map(spots.map((spot) => [String(spot.at), spot]));
  const named = new Map(fields.map((field) => [field.name, field]));
  for (const { name, value, at } of tokens) {
    const [under, token] = [places.get(String(at)), { name, at, value, field: named.get(name) }];
    if (!under) spots.push(token);
    else if (!under.field) Object.assign(under, token);
    places.set(String(at), under ?? token);
  }
  return spots;
}

export class Board {
  readonly element: SVGSVGElement;
  readonly spots: Spot[];
  cursor?: Spot;
  private readonly picture = svg("g");
  private readonly marks = {
    chosen: svg("g", { class: "chosen" }),
    cited: svg("g", { class: "cited" }),
    empty: svg("g", { class: "empty" }),
    cursor: svg("g", { class: "cursor" }),
  };

  constructor(
    private readonly layout: Layout,
    private readonly tool: () => Tool,
    private readonly onMove: () => void,
  ) {
    const [width, height] = (layout.size ?? [0, 0]).map((length) => length + layout.unit);
    const viewBox = `${-layout.unit / 2} ${-layout.unit / 2} ${width} ${height}`;
    const attributes = {
      class: "board",
      viewBox,
      width: 1.4 * (width ?? 0),
      tabindex: 0,
      role: "application",
      "aria-label": "Board",
    };
    this.element = svg("svg", attributes, [this.picture, ...Object.values(this.marks)]);
    this.element.classList.toggle(
      "drawn-on",
      layout.hasPieces || layout.fields.some(({ kind }) => kind === "link"),
    );
    this.spots = spotsOf(layout);
    this.listenToPointers();
    this.element.addEventListener("keydown", (event) => this.onKey(event));
    this.element.addEventListener("focus", () => {
      if (!this.cursor && this.element.matches(":focus-visible")) this.moveTo(this.spots[0]);
    });
  }

  paint(elements: Painted[]): void {
    const painted = elements.map(({ style, d, x = 0, y = 0, text = "" }) =>
      d === undefined ? svg("text", { x, y, style }, [text]) : svg("path", { d, style }),
    );
    this.picture.replaceChildren(svg("g", {}, painted));
  }

  mark(kind: keyof Board["marks"], spots: Spot[]): void {
    const shapes = spots.map(({ at, cell }) => {
      // Below the middle, which a clue may hold.
      if (kind === "empty")
        return svg("circle", {
          cx: at[0],
          cy: at[1] + 0.33 * this.layout.unit,
          r: this.layout.unit / 16,
        });
      const outline = this.layout.cells[cell ?? -1]?.outline;
      return outline
        ? svg("polygon", { points: outline.join(" ") })
        : svg("circle", { cx: at[0], cy: at[1], r: this.layout.unit / 4 });
    });
    this.marks[kind].replaceChildren(svg("g", {}, shapes));
  }

  named(names: string[]): Spot[] {
    const wanted = new Set(names);
    return this.spots.filter(({ name }) => wanted.has(name));
  }

  moveTo(spot?: Spot): void {
    if (!spot) return;
    this.cursor = spot;
    this.mark("cursor", [spot]);
    this.onMove();
  }

  private pointOf({ clientX, clientY }: PointerEvent): Point {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.element.getScreenCTM()?.inverse(),
    );
    return [x, y];
  }

  // A spot with nothing to enter is hit only near its middle.
  private nearest(point: Point, reach: number, onlyCells: boolean): Spot | undefined {
    const { unit, hasPieces } = this.layout;
    const cost = (spot: Spot): number => {
      const away = distance(spot.at, point) / unit;
      if (away > reach || (onlyCells && spot.cell === undefined)) return Infinity;
      return spot.field || hasPieces || onlyCells ? away : 2 * away;
    };
    return least(this.spots, cost);
  }

  private listenToPointers(): void {
    let stroke: { from: Spot; last: Point; hasActed: boolean } | undefined;
    this.element.addEventListener("pointerdown", (event) => {
      const last = this.pointOf(event);
      const from =
        event.isPrimary && event.button === 0 ? this.nearest(last, 0.75, false) : undefined;
      stroke = from && { from, last, hasActed: false };
      if (!from) return;
      this.element.setPointerCapture(event.pointerId);
      this.tool().press(this.nearest(last, 0.45, true) ?? from);
    });
    this.element.addEventListener("pointermove", (event) => {
      if (!stroke || !event.isPrimary) return;
      // A quick hand skips cells between two events.
      const [from, to] = [stroke.last, this.pointOf(event)];
      const steps = Math.ceil((4 * distance(from, to)) / this.layout.unit);
      for (let step = 1; step <= steps; step += 1) {
        const along = (axis: 0 | 1): number =>
          from[axis] + ((to[axis] - from[axis]) * step) / steps;
        const cell = this.nearest([along(0), along(1)], 0.4, true)?.cell;
        if (cell !== undefined && this.tool().drag(cell)) stroke.hasActed = true;
      }
      stroke.last = to;
    });
    this.element.addEventListener("pointerup", () => {
      if (!stroke) return;
      const { from, hasActed } = stroke;
      stroke = undefined;
      this.moveTo(from);
      if (hasActed) this.tool().release();
      else this.tool().tap(from);
    });
    this.element.addEventListener("pointercancel", () => (stroke = undefined));
  }

  private onKey(event: KeyboardEvent): void {
    const { cursor } = this;
    const way = WAYS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (way) {
      const cost = ({ at }: Spot): number => {
        if (!cursor) return 0;
        const [x, y] = [at[0] - cursor.at[0], at[1] - cursor.at[1]];
        const ahead = x * way[0] + y * way[1];
        return ahead < 1 ? Infinity : ahead + 3 * Math.abs(x * way[1] - y * way[0]);
      };
      this.moveTo(least(this.spots, cost));
    } else if (!cursor || !this.tool().key(cursor, event.key)) {
      return;
    }
    event.preventDefault();
  }
}
