// Lays pieces: the player marks cells, and the engine says which placements lie on just those.
import { button } from "../dom";
import type { Placement } from "../work";
import type { Spot, Tool } from "./board";
import type { Table } from "./table";

function label({ line, puts }: Placement): string {
  return ["Lay", line.slice(0, line.lastIndexOf(" on (")), ...puts.map(([, value]) => value)].join(
    " ",
  );
}

export class PieceLayer implements Tool {
  readonly help =
    "Drag over the cells of a piece, or mark them with taps or Space, and then Enter. Tap a piece to lift it.";
  private cells: number[] = [];
  private offered: Placement[] = [];
  private from?: number;

  constructor(private readonly table: Table) {}

  tap({ cell }: Spot): void {
    if (cell === undefined) return;
    const position = this.table.position();
    if (position.placementOn(cell)) return this.change([cell]);
    this.choose(
      this.cells.includes(cell)
        ? this.cells.filter((other) => other !== cell)
        : [...this.cells, cell],
    );
    void this.offer(false);
  }

  press({ cell }: Spot): void {
    this.from = cell;
  }

  drag(cell: number): boolean {
    if (cell === this.from) return false;
    const isFree = (each: number): boolean => !this.table.position().placementOn(each);
    this.choose([...new Set([...this.cells, this.from ?? cell, cell])].filter(isFree));
    return true;
  }

  release(): void {
    void this.offer(true);
  }

  key(spot: Spot, key: string): boolean {
    if (key === " ") this.tap(spot);
    else if (key === "Enter") this.release();
    else if (key === "Escape") this.change([]);
    else if (key === "Delete" || key === "Backspace") this.change([spot.cell ?? -1]);
    else return false;
    return true;
  }

  palette(): HTMLElement[] {
    const offers = this.offered.map((placement) =>
      button(label(placement), () => this.change(placement.cells, placement)),
    );
    return this.cells.length > 0 ? [...offers, button("Unmark", () => this.change([]))] : offers;
  }

  private choose(cells: number[]): void {
    this.cells = cells;
    this.offered = [];
    this.table.board.mark(
      "chosen",
      cells.flatMap((cell) => this.table.board.spots[cell] ?? []),
    );
  }

  // The other ways to lie on the same cells stay on offer.
  private change(cleared: number[], placement?: Placement): void {
    const { offered } = this;
    this.choose([]);
    if (placement && offered.length > 1) this.offered = offered;
    if (cleared.length > 0)
      this.table.enter(this.table.position().withPlacement(cleared, placement));
    this.table.update();
  }

  private async offer(isFinished: boolean): Promise<void> {
    const { cells } = this;
    const fits = cells.length > 0 ? await this.table.pad.fits(cells).catch(() => null) : null;
    if (cells !== this.cells) return;
    this.offered = fits?.placements ?? [];
    const [first] = this.offered;
    if (first && (isFinished || !fits?.canGrow)) return this.change(cells, first);
    this.table.update(fits && !first && !fits.canGrow ? "No piece covers these cells." : "");
  }
}
