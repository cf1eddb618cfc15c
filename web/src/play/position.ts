// A board's entries, and the answer that they make for `check` and `hint`. The layout is what
// web/engine/pad.cpp writes.
import { withPair, type Entries, type Placement } from "../work";

export type Point = [x: number, y: number];

/** An unknown. Values are the words that an answer has for them. */
export interface Field {
  name: string;
  kind: "cell" | "link" | "border" | "var";
  domain: number;
  /** Null if it has no place on the picture. */
  at: Point | null;
  /** The cells at its two ends. */
  cells: number[];
  given: string | null;
  /** What a finished page means by leaving it empty. */
  unmarked: string | null;
}

export interface Layout {
  /** Null if there is no picture. */
  size: Point | null;
  /** About the width of a cell. */
  unit: number;
  cells: { name: string; at: Point; outline: Point[] }[];
  /** Null for one with too many values to list. */
  domains: (string[] | null)[];
  fields: Field[];
  hasPieces: boolean;
  /** Whether the unsolved page shows pieces or tiles to use. */
  hasTray: boolean;
  /** Places where something is drawn, as a queen is, just if an unknown has one value. */
  tokens: { name: string; value: string; at: Point }[];
  /** The pieces that are given. */
  laid: Placement[];
}

export class Position {
  readonly placements: Placement[];
  private readonly values: Map<string, string>;

  /** Entries that the rules no longer have a place for are passed over, but kept. */
  constructor(
    readonly layout: Layout,
    readonly entries: Entries,
  ) {
    const fits = ({ cells }: Placement): boolean =>
      layout.hasPieces && cells.every((cell) => cell < layout.cells.length);
    this.placements = [...layout.laid, ...entries.placements.filter(fits)];
    this.values = new Map([...entries.values, ...this.placements.flatMap(({ puts }) => puts)]);
  }

  value(field: Field): string | null {
    return field.given ?? this.values.get(field.name) ?? null;
  }

  /** In the order of tapping: the marks come first. */
  choices(field: Field): string[] | null {
    const all = this.layout.domains[field.domain];
    return (
      all?.toSorted((a, b) => Number(a === field.unmarked) - Number(b === field.unmarked)) ?? null
    );
  }

  placementOn(cell: number): Placement | undefined {
    return this.placements.find(({ cells }) => cells.includes(cell));
  }

  withValue(field: Field, value: string | null): Entries {
    return { ...this.entries, values: withPair(this.entries.values, field.name, value) };
  }

  /** With these cells cleared, and then the placement laid, if there is one. */
  withPlacement(cells: number[], placement?: Placement): Entries {
    const others = this.entries.placements.filter(
      (other) => !other.cells.some((cell) => cells.includes(cell)),
    );
    return { ...this.entries, placements: placement ? [...others, placement] : others };
  }

  /** As one that is under way, or as a finished page, on which empty places mean what they do in print. */
  answer(as: "begun" | "finished"): string {
    const { fields, cells, hasPieces } = this.layout;
    const lines = this.placements.map(({ line }) => line);
    for (const field of fields) {
      const value = this.value(field) ?? (as === "finished" ? field.unmarked : null);
      if (value !== null) lines.push(`${field.name} = ${value}`);
    }
    // One `?` leaves open all that is not mentioned.
    const any = fields[0] ?? (hasPieces ? cells[0] : undefined);
    if (as === "begun" && any) lines.push(`${any.name} = ?`);
    return lines.join("\n");
  }
}
