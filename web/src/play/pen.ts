// Enters values, links and borders.
import { button, html } from "../dom";
import type { Spot, Tool } from "./board";
import type { Field } from "./position";
import type { Table } from "./table";

// With more values than this, a tap only chooses the place.
const MOST_TAPPED = 3;
const MILLISECONDS_BETWEEN_KEYS = 900;

export function valueLabel({ kind }: Field, value: string): string {
  if (kind === "border") return value === "0" ? "border" : "together";
  return kind === "link" ? ({ 0: "no link", 1: "link" }[value] ?? value) : value;
}

/** A menu or a box for one unknown. */
export function fieldInput(table: Table, field: Field): HTMLElement {
  const choices = table.position().choices(field);
  const options = choices?.map((value) => html("option", { value }, [valueLabel(field, value)]));
  const input = options
    ? html("select", {}, [html("option", { value: "" }, ["?"]), ...options])
    : html("input", { size: 6 });
  input.setAttribute("aria-label", field.name);
  input.value = table.position().value(field) ?? "";
  input.addEventListener("change", () =>
    table.enter(table.position().withValue(field, input.value.trim() || null)),
  );
  return input;
}

export class Pen implements Tool {
  readonly help =
    "Tap a place, or reach it with the arrows. Type or pick a value; Space takes the next one, and Delete clears.";
  private readonly links = new Map<string, Field>();
  private stroke: { from?: number; erases?: boolean } = {};
  private typed = { text: "", name: "", when: 0 };

  constructor(private readonly table: Table) {
    for (const field of table.position().layout.fields) {
      if (field.kind === "link") this.links.set(String(field.cells), field);
    }
    if (this.links.size > 0) this.help += " Drag from cell to cell to draw links.";
  }

  tap({ field, value }: Spot): void {
    if (
      field &&
      (value || (this.table.position().choices(field)?.length ?? Infinity) <= MOST_TAPPED)
    )
      this.advance(field, value);
  }

  press({ cell }: Spot): void {
    this.stroke = { from: cell };
  }

  // The stroke's first link says whether it draws or erases.
  drag(cell: number): boolean {
    const from = (this.stroke.from ??= cell);
    const link = this.links.get(String([Math.min(from, cell), Math.max(from, cell)]));
    if (!link) return false;
    const position = this.table.position();
    const erases = this.stroke.erases ?? ![null, link.unmarked].includes(position.value(link));
    this.stroke = { from: cell, erases };
    this.set(link, erases ? null : (position.choices(link)?.[0] ?? "1"));
    return true;
  }

  release(): void {
    this.stroke = {};
  }

  key({ field, value }: Spot, key: string): boolean {
    if (!field) return key === " ";
    if (key === " " || key === "Enter") this.advance(field, value);
    else if (key === "Delete" || key === "Backspace") this.set(field, null);
    else if ([...key].length === 1) this.type(field, key);
    else return false;
    return true;
  }

  palette(spot?: Spot): HTMLElement[] {
    const field = spot?.field;
    if (!field || field.given !== null || spot.value) return [];
    const position = this.table.position();
    const pick = (value: string): HTMLElement =>
      button(valueLabel(field, value), () => this.set(field, value), {
        "aria-pressed": String(position.value(field) === value),
      });
    return [
      ...(position.choices(field)?.map(pick) ?? [fieldInput(this.table, field)]),
      button("Clear", () => this.set(field, null)),
    ];
  }

  private set(field: Field, value: string | null): void {
    if (field.given === null) this.table.enter(this.table.position().withValue(field, value));
  }

  private advance(field: Field, only?: string): void {
    const position = this.table.position();
    const choices = only ? [only] : position.choices(field);
    if (choices) this.set(field, choices[choices.indexOf(position.value(field) ?? "") + 1] ?? null);
  }

  // Keys in quick succession spell one value, as 1 and 2 spell 12.
  private type(field: Field, key: string): void {
    const choices = this.table.position().choices(field);
    const match = (text: string): string | undefined => {
      if (!choices) return text;
      return (
        choices.find((value) => value === text) ??
        choices.find((value) => value.toLowerCase().startsWith(text.toLowerCase()))
      );
    };
    const when = performance.now();
    const goesOn =
      this.typed.name === field.name && when - this.typed.when < MILLISECONDS_BETWEEN_KEYS;
    const text = goesOn && match(this.typed.text + key) ? this.typed.text + key : key;
    this.typed = { text, name: field.name, when };
    const value = match(text) ?? (key === "x" ? field.unmarked : null);
    if (value !== null) this.set(field, value);
  }
}
