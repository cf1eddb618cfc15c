import type { Entries } from "../work";
import type { Board } from "./board";
import type { Pad } from "./pad";
import type { Position } from "./position";

/** What a tool works with. */
export interface Table {
  pad: Pad;
  board: Board;
  position(): Position;
  enter(entries: Entries): void;
  /** Shows the palette afresh, with a remark if there is one. */
  update(remark?: string): void;
}
