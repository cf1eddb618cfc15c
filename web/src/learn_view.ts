// The manual. In its lessons, a file opens in the editor, and a command can be changed and run.
import { split } from "shlex";
import { address, go, hashOf } from "./address";
import { button, html, labelled, notify } from "./dom";
import { showEditor } from "./editor";
import type { Pairs, Result } from "./engine";
import { filesIn, manualPage } from "./lessons";
import { everything, printed } from "./output";
import { copies } from "./places";
import { perform, type Run } from "./runner";
import { filePlace } from "./shelf";
import type { View } from "./view";

/** The words of each stage. Throws an Error that is fit to show. */
function pipeline(line: string): string[][] {
  const stages: string[][] = [[]];
  for (const word of split(line)) {
    if (word === "|") stages.push([]);
    else stages.at(-1)?.push(word);
  }
  if (
    !stages.every(
      ([program], i) => program === "pzl" || (program === "echo" && i + 1 < stages.length),
    )
  ) {
    throw new Error("Here a command is pzl, perhaps after echo or pzl and a |.");
  }
  return stages;
}

async function runLine(run: Run, files: Pairs, line: string): Promise<Result | undefined> {
  let input = "";
  let result: Result | undefined;
  for (const [program, ...words] of pipeline(line)) {
    if (program === "pzl") result = await run([...files, ["-", input]], words);
    if (result && result.status > 1) break;
    input = result?.out ?? `${words.join(" ")}\n`;
  }
  return result;
}

function enliven(article: HTMLElement, page: string): void {
  const originals = filesIn(article);
  const written = new Map<string, string>();
  const placeOf = (name: string): string => `lesson:${page}/${name}`;

  for (const figure of article.querySelectorAll<HTMLElement>("[data-file]")) {
    const name = figure.dataset.file ?? "";
    const edit = (): void => {
      const own = copies().get(placeOf(name));
      go({ open: own ? filePlace(own.name) : placeOf(name), at: "" });
      showEditor(true);
    };
    figure
      .querySelector("figcaption")
      ?.append(button("Edit", edit, { "aria-label": `Edit ${name}` }));
  }

  const forms = [...article.querySelectorAll<HTMLFormElement>("form.command")];
  const lineOf = (form: HTMLFormElement): string => form.querySelector("input")?.value ?? "";
  async function runForm(run: Run, form: HTMLFormElement): Promise<void> {
    const words = pipeline(lineOf(form)).flat();
    // A lesson may be taken up in the middle, so a file that an earlier command writes is made now.
    for (const earlier of forms.slice(0, forms.indexOf(form))) {
      const name = / -o (\S+)/.exec(lineOf(earlier))?.[1];
      if (name && words.includes(name) && !written.has(name)) await runForm(run, earlier);
    }
    const own = copies();
    const edited = originals.flatMap(([name, text]): Pairs => {
      const copy = own.get(placeOf(name));
      return copy && copy.text !== text ? [[name, copy.text]] : [];
    });
    const result = await runLine(run, [...originals, ...edited, ...written], lineOf(form));
    if (!result) return;
    for (const [name, text] of result.written) written.set(name, text);
    const note = edited
      .filter(([name]) => words.includes(name))
      .map(([name]) => html("p", { class: "faint" }, [`With your copy of ${name}.`]));
    form.querySelector(".output")?.replaceChildren(...note, ...everything(result));
    form.classList.add("ran");
  }
  for (const form of forms) {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      perform((run) => runForm(run, form)).catch((fault: Error) => {
        form.querySelector(".output")?.replaceChildren(...printed(fault.message, "messages bad"));
      });
    });
  }
}

export function learnView(): View {
  const pages = html(
    "select",
    {},
    MANUAL.map(([page, title]) => html("option", { value: page }, [title])),
  );
  const holder = html("div", { class: "manual" });
  let shown = "";
  let scrolledTo = "";
  pages.addEventListener("change", () => go({ page: pages.value, at: "" }));
  // A link within the manual keeps the open file.
  holder.addEventListener("click", (event) => {
    const link = (event.target as Element).closest("a");
    if (!link?.getAttribute("href")?.startsWith("#view=learn")) return;
    link.href = hashOf({
      at: "",
      ...Object.fromEntries(new URLSearchParams(link.hash.slice(1))),
      open: address().open,
    });
  });

  async function show(): Promise<void> {
    const { page = "tutorial", at = "" } = address();
    if (page !== shown) {
      const article = await manualPage(page);
      if (page !== (address().page ?? "tutorial") || page === shown) return;
      enliven(article, page);
      holder.replaceChildren(article);
      pages.value = shown = page;
      pages.scrollIntoView({ block: "nearest" });
    }
    if (at && `${page}#${at}` !== scrolledTo)
      document.getElementById(`manual-${at}`)?.scrollIntoView();
    scrolledTo = `${page}#${at}`;
  }

  const refresh = (): void => void show().catch((fault: Error) => notify(fault.message));
  return {
    element: html("div", {}, [
      html("div", { class: "controls" }, [labelled("Page", pages)]),
      holder,
    ]),
    refresh,
  };
}
