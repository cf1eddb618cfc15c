// `check` and `hint` on the board's position. Neither gives away more than it was asked for.
import { desk } from "../desk";
import { button, html } from "../dom";
import { jsonLines, type Result } from "../engine";
import { remarks, withoutEcho } from "../output";
import { stop, type Run } from "../runner";
import type { Entries } from "../work";
import type { Table } from "./table";

interface Citation {
  label: string;
  text: string;
  bindings: string;
  line?: number;
  detail?: string;
  where?: string[];
}

interface Judgement {
  verdict: keyof typeof VERDICTS;
  faults: Citation[];
}

interface Step {
  type: "step";
  of: string;
  text: string;
  because: Citation[];
  holds?: unknown;
  cells?: number[];
  puts?: unknown[];
}

type HintLine =
  | Step
  | { type: "grade"; solved: boolean }
  | { type: "wrong"; entries: { of: string }[]; faults: Citation[] }
  | { type: "no_solution" };

const VERDICTS = {
  correct: "Correct: the puzzle is solved.",
  wrong: "Wrong.",
  can_be_finished: "Right so far: it can be finished.",
  incomplete: "Right so far: it can be finished.",
  cannot_be_finished: "It cannot be finished. Hint shows what to take back.",
  not_the_best: "It obeys the rules, but cannot be the best.",
};
const MOST_CITED = 12;
const MOST_STEPS = 10;

const verdict = (text: string, kind = ""): HTMLElement =>
  html("p", { class: `verdict ${kind}` }, [text]);

function cited(citations: Citation[]): HTMLElement {
  const items = citations
    .slice(0, MOST_CITED)
    .map(({ label, text, bindings, detail }) =>
      html("li", {}, [
        label && `${label}: `,
        html("code", {}, [text]),
        bindings && `, with ${bindings}`,
        detail ? `: ${detail}` : "",
      ]),
    );
  const more = citations.length - items.length;
  return html("ul", {}, more > 0 ? [...items, html("li", {}, [`and ${more} more`])] : items);
}

function told(lines: HintLine[]): HTMLElement[] {
  return lines.flatMap((line) =>
    line.type === "step" ? [html("p", {}, [line.text]), cited(line.because)] : [],
  );
}

function runOn(
  run: Run,
  answer: string,
  verb: string,
  flags: string[],
  watch?: (soFar: Result) => void,
): Promise<Result> {
  return run([...desk.files(), ["-", answer]], [verb, ...desk.operands(), "-", ...flags], watch);
}

export async function check(run: Run, table: Table): Promise<HTMLElement[]> {
  const position = table.position();
  const { fields, cells, hasPieces } = position.layout;
  const isFull =
    fields.every((field) => position.value(field) !== null) &&
    (!hasPieces || cells.every((_, cell) => position.placementOn(cell)));
  const judge = async (answer: string): Promise<[Result, Judgement?]> => {
    const result = await runOn(run, answer, "check", ["--json"]);
    return [result, jsonLines<Judgement>(result.out)[0]];
  };
  let [result, judgement] = await judge(position.answer("finished"));
  if (result.ending === "done" && !isFull && judgement?.verdict !== "correct")
    [result, judgement] = await judge(position.answer("begun"));
  if (!judgement) return remarks(result);
  table.board.mark(
    "cited",
    table.board.named(judgement.faults.flatMap(({ where }) => where ?? [])),
  );
  const isSound = ["correct", "can_be_finished", "incomplete"].includes(judgement.verdict);
  return [verdict(VERDICTS[judgement.verdict], isSound ? "" : "bad"), cited(judgement.faults)];
}

// Null if the board has no way to hold it, as for a cell that stays bare.
async function entriesAfter(
  { of, holds, cells, puts = [] }: Step,
  table: Table,
): Promise<Entries | null> {
  const position = table.position();
  if (cells) {
    const values = String(puts.filter((value) => value !== null));
    const named = (await table.pad.fits(cells)).placements.filter(({ line }) =>
      line.startsWith(`${String(holds)} on (`),
    );
    const placement =
      named.find((each) => String(each.puts.map(([, value]) => value)) === values) ?? named[0];
    return placement ? position.withPlacement(cells, placement) : null;
  }
  const field = position.layout.fields.find(({ name }) => name === of);
  if (!field) return null;
  const quoted = `"${String(holds).replaceAll('"', '""')}"`;
  return position.withValue(
    field,
    position.choices(field)?.includes(quoted) ? quoted : String(holds),
  );
}

// The board cannot hold a removal or a bare cell, so a few steps may lead up to the first entry.
export async function hint(run: Run, table: Table): Promise<HTMLElement[]> {
  const isLast = (line: HintLine): boolean =>
    line.type !== "step" || (line.holds !== undefined && line.holds !== "");
  const result = await runOn(
    run,
    table.position().answer("begun"),
    "hint",
    ["--steps", String(MOST_STEPS), "--json"],
    ({ out }) => {
      if (jsonLines<HintLine>(out).some(isLast)) stop();
    },
  );
  const lines = jsonLines<HintLine>(result.out);
  const last = lines.find(isLast);
  if (!last)
    return [
      ...remarks(result),
      ...(lines.length > 0 ? [verdict("No entry is near, but this much follows.")] : []),
      ...told(lines),
    ];
  if (last.type === "no_solution") return [verdict("The puzzle has no solution.", "bad")];
  if (last.type === "grade") {
    return [
      verdict(
        last.solved
          ? "Nothing is left to find."
          : "Nothing more is forced: there are several solutions.",
      ),
    ];
  }
  const names = last.type === "wrong" ? last.entries.map(({ of }) => of) : [last.of];
  const covered =
    last.type === "step" ? last.cells?.flatMap((cell) => table.board.spots[cell] ?? []) : undefined;
  table.board.mark("cited", covered ?? table.board.named(names));
  if (last.type === "wrong")
    return [verdict(`Take back ${names.join(" or ")}.`, "bad"), cited(last.faults)];
  const entries = await entriesAfter(last, table);
  const sentence = verdict(`${last.text} `);
  if (entries) sentence.append(button("Enter it", () => table.enter(entries)));
  const before = told(lines.slice(0, lines.indexOf(last)));
  return [
    sentence,
    cited(last.because),
    ...(before.length > 0 ? [html("p", { class: "faint" }, ["It rests on these steps:"])] : []),
    ...before,
  ];
}

export async function allSteps(run: Run, table: Table): Promise<HTMLElement[]> {
  return withoutEcho(
    await runOn(run, table.position().answer("begun"), "hint", ["-o", "steps.html"]),
  );
}
