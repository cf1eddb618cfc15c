// A tab for one entry of verbs.ts.
import { desk } from "./desk";
import { html, labelled } from "./dom";
import { pictures, printed, withoutEcho } from "./output";
import { cancel, perform, type Run } from "./runner";
import type { Control, Verb } from "./verbs";
import type { View } from "./view";

function input(control: Control): { element: HTMLElement; words(): string[] } {
  if ("choices" in control) {
    const element = html(
      "select",
      {},
      Object.keys(control.choices).map((name) => html("option", {}, [name])),
    );
    return { element, words: () => control.choices[element.value] ?? [] };
  }
  if ("ticked" in control) {
    const element = html("input", { type: "checkbox" });
    return { element, words: () => (element.checked ? [control.ticked] : []) };
  }
  const element = html("input", {
    size: 7,
    value: control.initial ?? "",
    placeholder: control.hint ?? "",
    autocapitalize: "off",
  });
  return {
    element,
    words: () => (element.value.trim() ? [control.flag, element.value.trim()] : []),
  };
}

export function verbView({ about, verb, controls, flags = [], waits, isBare }: Verb): View {
  const inputs = controls.map((control) => ({ label: control.label, ...input(control) }));
  const form = html("form", { class: "controls" }, [
    html("button", { class: "main" }, ["Run"]),
    ...inputs.map(({ label, element }) => labelled(label, element)),
  ]);
  const output = html("div", { class: `output ${verb}` });

  async function task(run: Run): Promise<void> {
    const files = desk.files();
    const operands = isBare ? [desk.work.name] : desk.operands();
    output.classList.add("stale");
    const show = (elements: HTMLElement[]): void => {
      output.classList.remove("stale");
      output.replaceChildren(...elements);
    };
    let shownAt = performance.now();
    const result = await run(
      files,
      [verb, ...operands, ...flags, ...inputs.flatMap(({ words }) => words())],
      ({ out }) => {
        if (!out || performance.now() < shownAt + 250) return;
        shownAt = performance.now();
        show(printed(out));
      },
    );
    const made = result.written.find(([name]) => name.endsWith(".pzl"));
    const drawn = made ? await run([...files, made], ["draw", made[0], "-o", "made.svg"]) : null;
    show(withoutEcho(result, { companions: desk.work.companions }));
    if (drawn) output.querySelector(".written")?.before(...pictures(drawn, "The new puzzle"));
  }

  const run = (): void => void perform(task);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    run();
  });
  if (!waits) form.addEventListener("change", run);
  desk.onChange((change) => {
    if (change === "opened") output.replaceChildren();
  });
  return {
    element: html("div", {}, [html("p", { class: "faint" }, [about]), form, output]),
    refresh: waits ? cancel : run,
    run,
  };
}
