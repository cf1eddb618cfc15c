// The tab in which a person solves the puzzle.
import { desk } from "../desk";
import { button, html, labelled } from "../dom";
import { errands } from "../engine";
import { pictures, printed } from "../output";
import { cancel, perform, type Run } from "../runner";
import type { View } from "../view";
import { NO_ENTRIES, type Entries } from "../work";
import { allSteps, check, hint } from "./advice";
import { Board, type Spot, type Tool } from "./board";
import { Pad } from "./pad";
import { fieldInput, Pen, valueLabel } from "./pen";
import { PieceLayer } from "./piece_layer";
import { Position, type Field, type Layout } from "./position";
import type { Table } from "./table";

const MOST_LISTED = 500;

/** One version of the rules. */
class Game implements Table {
  readonly board: Board;
  readonly element: HTMLElement;
  readonly side = html("div");
  private tool: Tool;
  private current: Position;
  private readonly listed: Field[];
  private readonly hintButton: HTMLElement;
  private readonly status = html("p", { id: "place", role: "status" });
  private readonly palette = html("div", { class: "controls palette" });
  private readonly help = html("p", { class: "faint" });
  private readonly advice = html("div", { id: "advice", role: "status" });
  private readonly steps = html("div", { class: "steps" });
  private readonly list = html("div", { class: "controls" });

  constructor(
    readonly pad: Pad,
    private readonly layout: Layout,
    private readonly history: Entries[],
  ) {
    this.current = new Position(layout, desk.work.entries);
    this.board = new Board(
      layout,
      () => this.tool,
      () => this.update(),
    );
    const onBoard = new Set(
      this.board.spots.map(({ field, value }) => (value ? undefined : field)),
    );
    const open = layout.fields.filter(({ given }) => given === null);
    this.listed = open.filter((field) => !onBoard.has(field));
    const pen = new Pen(this);
    const first = layout.hasPieces ? new PieceLayer(this) : pen;
    this.tool = first;

    const ask = (
      label: string,
      adviser: (run: Run, table: Table) => Promise<HTMLElement[]>,
      holder = this.advice,
    ): HTMLElement =>
      button(label, () => perform(async (run) => this.advise(await adviser(run, this), holder)));
    this.hintButton = ask("Hint", hint);
    const controls = [ask("Check", check), this.hintButton, ask("All steps", allSteps, this.steps)];
    controls.push(
      button("Undo", () => this.undo()),
      button("Restart", () => this.enter(NO_ENTRIES)),
    );
    if (layout.hasPieces && open.length > this.listed.length) {
      const menu = html("select", {}, [
        html("option", {}, ["pieces"]),
        html("option", {}, ["values"]),
      ]);
      menu.addEventListener("change", () => {
        this.tool = menu.value === "pieces" ? first : pen;
        this.update();
      });
      controls.push(labelled("Enter", menu));
    }
    const drawn = layout.size ? [this.board.element] : [];
    const aids = this.board.spots.length > 0 ? [this.status, this.palette] : [];
    this.side.append(
      html("div", { class: "controls" }, controls),
      ...aids,
      this.advice,
      this.list,
      ...(aids.length > 0 ? [this.help] : []),
    );
    this.element = html("div", { class: "game" }, [...drawn, this.side, this.steps]);
    this.element.addEventListener("keydown", (event) => {
      if (
        (event.ctrlKey || event.metaKey) &&
        event.key === "z" &&
        event.target === this.board.element
      )
        this.undo();
    });
  }

  position(): Position {
    if (this.current.entries !== desk.work.entries)
      this.current = new Position(this.layout, desk.work.entries);
    return this.current;
  }

  enter(entries: Entries): void {
    this.history.push(desk.work.entries);
    this.change(entries);
  }

  update(remark = ""): void {
    const { cursor } = this.board;
    const value = cursor?.field ? this.position().value(cursor.field) : null;
    const holds = cursor?.field && value !== null ? `: ${valueLabel(cursor.field, value)}` : "";
    this.status.textContent = remark || (cursor ? cursor.name + holds : "");
    this.help.textContent = this.tool.help;
    this.refill(this.palette, this.tool.palette(cursor));
  }

  async show(): Promise<void> {
    const inputs = this.listed
      .slice(0, MOST_LISTED)
      .map((field) => labelled(field.name, fieldInput(this, field)));
    const more = this.listed.length - inputs.length;
    this.refill(
      this.list,
      more > 0 ? [...inputs, html("p", {}, [`${more} more unknowns are not listed.`])] : inputs,
    );
    this.update();
    const isEmpty = ({ field }: Spot): boolean =>
      field?.kind === "cell" &&
      field.given === null &&
      field.unmarked !== null &&
      this.position().value(field) === field.unmarked;
    this.board.mark("empty", this.board.spots.filter(isEmpty));
    try {
      this.board.paint(await this.pad.picture(this.position().answer("begun")));
    } catch (fault) {
      this.advise(printed((fault as Error).message, "messages bad"));
    }
  }

  private undo(): void {
    const before = this.history.pop();
    if (before) this.change(before);
  }

  private change(entries: Entries): void {
    cancel();
    desk.change("entries", { entries });
    this.board.mark("cited", []);
    if (this.advice.contains(document.activeElement)) this.hintButton.focus();
    this.advice.replaceChildren();
    this.steps.replaceChildren();
    // Later, so that a Tab that committed an input has reached the next one.
    setTimeout(() => void this.show());
  }

  private advise(elements: HTMLElement[], holder = this.advice): void {
    holder.replaceChildren(...elements);
    elements[0]?.scrollIntoView({ block: "nearest" });
  }

  // The keyboard's focus stays in its place.
  private refill(holder: HTMLElement, children: HTMLElement[]): void {
    const controls = (): HTMLElement[] => [
      ...holder.querySelectorAll<HTMLElement>("button, input, select"),
    ];
    const focused = controls().findIndex((control) => control === document.activeElement);
    holder.replaceChildren(...children);
    if (focused >= 0) (controls()[focused] ?? this.board.element).focus({ preventScroll: true });
  }
}

export function playView(): View {
  const pad = new Pad();
  const element = html("div", { class: "play" });
  const history: Entries[] = [];
  let newest = 0;

  async function refresh(): Promise<void> {
    const mine = (newest += 1);
    const [files, operands] = [desk.files(), desk.operands()];
    cancel();
    element.inert = true;
    const layout = await pad.open(files, operands).catch((fault: Error) => fault);
    if (mine !== newest) return;
    element.inert = false;
    if (layout instanceof Error)
      return element.replaceChildren(...printed(layout.message, "messages bad"));
    const game = new Game(pad, layout, history);
    await game.show();
    if (mine !== newest) return;
    element.replaceChildren(game.element);
    if (!layout.hasTray) return;
    const drawn = await errands.callWith(files, ["run", "draw", ...operands, "-o", "puzzle.svg"]);
    game.side.append(
      html("details", { open: "" }, [
        html("summary", {}, [layout.hasPieces ? "The pieces" : "The tiles"]),
        ...pictures(drawn, "The unsolved puzzle"),
      ]),
    );
  }

  desk.onChange((change) => {
    if (change === "opened" || change === "replaced") history.length = 0;
    if (change === "opened") element.replaceChildren();
  });
  return { element, refresh: () => void refresh() };
}
