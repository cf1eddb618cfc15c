// The verbs that need no more than a few controls and a place for their output.

/** A menu whose first entry is the default, a box to tick, or a text to follow a flag. */
export type Control = { label: string } & (
  | { choices: Record<string, string[]> }
  | { ticked: string }
  | { flag: string; initial?: string; hint?: string }
);

export interface Verb {
  about: string;
  verb: string;
  controls: Control[];
  /** Words that always follow. */
  flags?: string[];
  /** It runs only when asked. */
  waits?: boolean;
  /** It takes no flags for the puzzle. */
  isBare?: boolean;
}

function menu(label: string, flag: string, unset: string, values: string[]): Control {
  return {
    label,
    choices: { [unset]: [], ...Object.fromEntries(values.map((value) => [value, [flag, value]])) },
  };
}

const engine = menu("Engine", "--engine", "auto", ["backtrack", "dlx", "bitset", "sat"]);
const upTo = menu("Up to", "--up-to", "as in the file", ["none", "rotation", "symmetry"]);
const exported = (file: string): string[] => ["-o", file];

export const VERBS: Record<string, Verb> = {
  count: {
    about: "The exact number of solutions.",
    verb: "count",
    controls: [
      engine,
      upTo,
      { label: "Only estimate", ticked: "--estimate" },
      { label: "Statistics", ticked: "--stats" },
    ],
  },
  atlas: {
    about: "The solutions, to browse and print.",
    verb: "solve",
    flags: ["-o", "atlas.html"],
    controls: [{ label: "At most", flag: "--limit", initial: "200" }, engine, upTo],
  },
  why: {
    about: "Why there is no solution, or several, or just one.",
    verb: "why",
    controls: [engine],
  },
  model: {
    about: "What the file became, and what the engine gets.",
    verb: "model",
    controls: [engine, { label: "In full", ticked: "--all" }],
  },
  trace: {
    about: "The search, step by step.",
    verb: "trace",
    controls: [
      { label: "Show", choices: { tree: ["-o", "tree.html"], text: [] } },
      menu("Reasoning", "--reasoning", "propagate", ["forward", "check", "generate"]),
      { label: "Order", flag: "--order", hint: "reading" },
      menu("Engine", "--engine", "auto", ["backtrack", "dlx"]),
    ],
  },
  make: {
    about: "New givens for these rules, with just one solution.",
    verb: "make",
    waits: true,
    controls: [
      {
        label: "Make",
        choices: {
          "a puzzle": ["-o", "made.pzl"],
          "a booklet of 12": ["--count", "12", "-o", "booklet.html"],
        },
      },
      { label: "Symmetric", ticked: "--symmetric" },
      { label: "Grade", flag: "--grade", hint: "A..B" },
      { label: "Seed", flag: "--seed", hint: "any" },
    ],
  },
  draw: {
    about: "The unsolved puzzle.",
    verb: "draw",
    controls: [
      {
        label: "As",
        choices: {
          "a picture": ["-o", "puzzle.svg"],
          "a page to print": ["-o", "puzzle.html"],
          text: [],
        },
      },
    ],
  },
  test: { about: "The file's expect lines.", verb: "test", isBare: true, controls: [engine] },
  export: {
    about: "The puzzle for another solver, or an imported one as rules.",
    verb: "export",
    waits: true,
    controls: [
      {
        label: "To",
        choices: {
          DLX: exported("exported.dlx"),
          MiniZinc: exported("exported.mzn"),
          CNF: exported("exported.cnf"),
          pzl: exported("exported.pzl"),
        },
      },
    ],
  },
};
