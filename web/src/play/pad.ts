// The engine's side of the board: web/engine/pad.hpp.
import { Engine, type Pairs, type Result } from "../engine";
import type { Placement } from "../work";
import type { Layout } from "./position";

/** A path, or else a text. */
export interface Painted {
  style: string;
  d?: string;
  x?: number;
  y?: number;
  text?: string;
}

export interface Fits {
  placements: Placement[];
  canGrow: boolean;
}

function parsed<Reply>({ status, out, messages }: Result): Reply {
  if (status !== 0) throw new Error(messages);
  return JSON.parse(out) as Reply;
}

/** A call that fails throws an Error with the engine's messages, or with none if it was overtaken. */
export class Pad {
  private readonly engine = new Engine();
  private load = (): Promise<Result> => this.engine.call(["layout"]);
  private loadedIn = -1;

  async open(files: Pairs, operands: string[]): Promise<Layout> {
    this.engine.stop();
    this.load = () => {
      this.loadedIn = this.engine.epoch;
      return this.engine.callWith(files, ["layout", ...operands]);
    };
    return parsed(await this.load());
  }

  picture(answer: string): Promise<Painted[]> {
    return this.ask(["picture", answer]);
  }

  fits(cells: number[]): Promise<Fits> {
    return this.ask(["fits", ...cells.map(String)]);
  }

  private async ask<Reply>(call: string[]): Promise<Reply> {
    if (this.loadedIn !== this.engine.epoch) void this.load();
    return parsed(await this.engine.call(call));
  }
}
