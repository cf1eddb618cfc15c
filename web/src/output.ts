// What a command printed and wrote, as elements.
import { go } from "./address";
import { button, download, html } from "./dom";
import type { Result } from "./engine";
import { filePlace, storeAsNew } from "./shelf";
import { newWork, type Work } from "./work";

const MOST_SHOWN = 200_000;

/** A block that scrolls sideways must take the keyboard's focus. */
export function printed(text: string, kind = "out"): HTMLElement[] {
  if (!text) return [];
  const block = html("pre", { class: kind, tabindex: 0 }, [text.slice(0, MOST_SHOWN)]);
  if (text.length <= MOST_SHOWN) return [block];
  return [
    block,
    html("p", {}, ["There is more. ", button("Save it all", () => download("output.txt", text))]),
  ];
}

function picture(text: string, alt: string): HTMLImageElement {
  return html("img", {
    class: "paper",
    alt,
    src: `data:image/svg+xml,${encodeURIComponent(text)}`,
  });
}

/** Of a command whose `-o` was an SVG file; none if it failed. */
export const pictures = ({ written }: Result, alt: string): HTMLElement[] =>
  written.map(([, text]) => picture(text, alt));

export function openAsNew(work: Work, view = "solve"): void {
  go({ open: filePlace(storeAsNew(work).name), view });
}

/** `beside` is what a file of rules brings along when it is opened. */
export function writtenFile(
  [name, text]: [string, string],
  beside: Partial<Work> = {},
): HTMLElement[] {
  const actions = html("div", { class: "controls" }, [
    button(`Save ${name}`, () => download(name, text)),
  ]);
  if (name.endsWith(".svg")) return [picture(text, name), actions];
  // With no origin of its own, a page cannot reach the shelf.
  if (name.endsWith(".html"))
    return [html("iframe", { title: name, sandbox: "allow-scripts", srcdoc: text }), actions];
  if (/\.(pzl|dlx)$/.test(name)) {
    const work = { ...newWork(name, text), ...beside };
    actions.prepend(
      button("Edit it", () => openAsNew(work)),
      button("Play it", () => openAsNew(work, "play")),
    );
  }
  return [actions, ...printed(text, "written")];
}

/** Its messages, and how far it got if it was stopped. */
export function remarks({ ending, status, messages, progress }: Result): HTMLElement[] {
  const stopped = html("p", { class: "verdict" }, [
    progress ? `Stopped at ${progress}` : "Stopped.",
  ]);
  const kind = status === 2 || status === 4 ? "messages bad" : "messages";
  return [...printed(messages, kind), ...(ending === "stopped" ? [stopped] : [])];
}

export function everything(result: Result, beside?: Partial<Work>): HTMLElement[] {
  return [
    ...remarks(result),
    ...printed(result.out),
    ...result.written.flatMap((file) => writtenFile(file, beside)),
  ];
}

/** The same, less the line that a page repeats. */
export function withoutEcho(result: Result, beside?: Partial<Work>): HTMLElement[] {
  return everything(
    result.written.some(([name]) => name.endsWith(".html")) ? { ...result, out: "" } : result,
    beside,
  );
}
