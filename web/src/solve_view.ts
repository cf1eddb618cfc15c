// A solution and the count, kept up to date as the rules are typed.
import { go } from "./address";
import { desk } from "./desk";
import { button, html } from "./dom";
import { pictures, printed, remarks, writtenFile } from "./output";
import { perform, type Run } from "./runner";
import type { View } from "./view";
import { isRules } from "./work";

export function solveView(): View {
  const drawing = html("div", { class: "drawing" });
  const count = html("div", { id: "tally", role: "status" });
  const notes = html("div");
  const why = (): HTMLElement => button("Why?", () => go({ view: "why" }));

  async function solve(run: Run): Promise<void> {
    const isOneOfMany = !isRules(desk.work.name) && !desk.work.problem;
    const [files, operands] = [
      desk.files(),
      [...desk.operands(), ...(isOneOfMany ? ["--problem", "1"] : [])],
    ];
    drawing.classList.add("stale");
    count.replaceChildren();
    const first = await run(files, ["solve", ...operands, "--limit", "1", "-o", "solution.svg"]);
    notes.replaceChildren(...remarks(first));
    // While the text is broken, the last picture stays, dimmed.
    if (first.status > 1) return;
    const unsolved =
      first.status === 1 ? await run(files, ["draw", ...operands, "-o", "puzzle.svg"]) : null;
    drawing.classList.remove("stale");
    if (unsolved) {
      drawing.replaceChildren(...pictures(unsolved, "The unsolved puzzle"));
      return count.replaceChildren(html("p", { class: "verdict bad" }, ["no solution ", why()]));
    }
    drawing.replaceChildren(...first.written.flatMap((file) => writtenFile(file)));
    const whole = await run(files, ["solve", ...operands]);
    const lines = whole.out.trimEnd().split("\n");
    const summary = whole.ending === "done" ? lines.pop() : undefined;
    notes.replaceChildren(...remarks(whole));
    if (summary) count.replaceChildren(html("p", { class: "verdict" }, [summary]));
    drawing.append(
      html("details", {}, [
        html("summary", {}, ["As text"]),
        ...printed(lines.join("\n").trimEnd()),
      ]),
    );
  }

  desk.onChange((change) => {
    if (change === "opened") for (const part of [drawing, count, notes]) part.replaceChildren();
  });
  return { element: html("div", {}, [notes, count, drawing]), refresh: () => void perform(solve) };
}
