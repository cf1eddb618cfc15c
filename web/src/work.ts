// All that a person has done with one file. It is stored and linked to as JSON: add fields, but
// never change one.
import type { Pairs } from "./engine";

export interface Placement {
  /** As an answer has it: "F on (0, 0) (1, 0)". */
  line: string;
  puts: Pairs;
  /** Indices in board order. */
  cells: number[];
}

/** What is filled in on the board. */
export interface Entries {
  values: Pairs;
  placements: Placement[];
}

export interface Work {
  name: string;
  text: string;
  /** For -D. */
  settings: Pairs;
  /** For --problem; "" for none. */
  problem: string;
  entries: Entries;
  /** The files that it uses, if it came with them in a link. */
  companions: Pairs;
  /** The place that it was copied from. */
  origin: string;
}

export const NO_ENTRIES: Entries = { values: [], placements: [] };

/** A name that is neither a path nor a flag, and hides no character. */
export function cleanName(name: string): string {
  const plain = name
    .replace(/^.*[/\\]/s, "")
    .replace(/\p{C}/gu, "")
    .replace(/^[-\s]+/, "");
  return plain.trim().slice(-120) || "puzzle.pzl";
}

export function newWork(name: string, text: string): Work {
  return {
    name: cleanName(name),
    text,
    settings: [],
    problem: "",
    entries: NO_ENTRIES,
    companions: [],
    origin: "",
  };
}

export const isRules = (name: string): boolean => /\.pzl$|^[^.]*$/i.test(name);

export function withPair(pairs: Pairs, name: string, text: string | null): Pairs {
  const others = pairs.filter(([other]) => other !== name);
  return text === null ? others : [...others, [name, text]];
}
