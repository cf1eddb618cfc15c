// The reader's own files, and the buttons that make, open, save and send one.
import { go, hashOf } from "./address";
import { desk } from "./desk";
import { button, byId, download, html, notify, showDialog } from "./dom";
import { errands } from "./engine";
import { packed } from "./link";
import { openAsNew } from "./output";
import { bundledText } from "./places";
import {
  discard,
  filePlace,
  isOwn,
  load,
  onChangeElsewhere,
  ownFiles,
  storeAsNew,
  stored,
} from "./shelf";
import type { View } from "./view";
import { cleanName, newWork, withPair, type Work } from "./work";

const MOST_BYTES = 8 << 20;

export const save = (): void => download(desk.work.name, desk.work.text);

async function openFiles(files: File[]): Promise<void> {
  let faults = "";
  let last: Work | undefined;
  for (const file of files) {
    if (file.size > MOST_BYTES) {
      faults += `${file.name} is larger than 8 MiB, the limit here. The pzl command reads it.\n`;
      continue;
    }
    const name = cleanName(file.name);
    const read = await errands.call(["decode", name, new Uint8Array(await file.arrayBuffer())]);
    faults += read.messages;
    if (read.status !== 0) continue;
    const work = newWork(name.replace(/\.gz$/i, ""), read.out);
    const kept = load(filePlace(work.name));
    last = kept?.text === work.text ? kept : storeAsNew(work);
    if (last.name !== work.name)
      faults += `You have another ${work.name}, so this one is ${last.name}.\n`;
  }
  if (faults) notify(faults);
  if (last) go({ open: filePlace(last.name), view: "solve" });
}

async function share(): Promise<void> {
  const [files, { work }] = [desk.files(), desk];
  const { used } = await errands.callWith(files, ["load", ...desk.operands()]);
  const companions = [...new Map(files)].filter(
    ([name]) => used.includes(name) && name !== work.name,
  );
  const view = document.body.dataset.view === "play" ? "play" : "";
  const link = new URL(
    hashOf({ open: `link:${await packed({ ...work, companions })}`, view }),
    location.href,
  ).href;
  const box = html("input", { id: "link", readonly: "", value: link, "aria-label": "Link" });
  const said = html("span", { role: "status" });
  const copy = async (): Promise<void> => {
    box.select();
    try {
      await navigator.clipboard.writeText(link);
      said.textContent = "Copied.";
    } catch {
      said.textContent = "The browser will not copy it. It is selected for you.";
    }
  };
  showDialog(`A link to ${work.name}`, [
    html("p", {}, ["It holds the rules, their params and the files that they use."]),
    html("div", { class: "controls" }, [box, button("Copy", copy), said]),
  ]);
  box.select();
}

function rename(work: Work): void {
  const typed = prompt(`A new name for ${work.name}`, work.name);
  if (typed === null || cleanName(typed) === work.name) return;
  const name = cleanName(typed);
  if (stored(filePlace(name)) !== null) return notify(`You already have a file called ${name}.`);
  storeAsNew({ ...(load(filePlace(work.name)) ?? work), name });
  discard(filePlace(work.name));
  if (desk.place === filePlace(work.name)) go({ open: filePlace(name) });
}

function remove({ name }: Work): void {
  if (!confirm(`Delete ${name}? This cannot be undone.`)) return;
  discard(filePlace(name));
  if (desk.place === filePlace(name)) go({ open: "" });
}

export function filesView(): View {
  const list = html("ul", { class: "files" });
  const row = (work: Work): HTMLElement => {
    const action = (label: string, act: (work: Work) => void): HTMLElement =>
      button(label, () => (act(work), refresh()), { "aria-label": `${label} ${work.name}` });
    return html("li", { class: "controls" }, [
      html("a", { href: hashOf({ open: filePlace(work.name) }) }, [work.name]),
      action("Save", ({ name, text }) => download(name, text)),
      action("Rename", rename),
      action("Delete", remove),
    ]);
  };
  // Only the open file can use it, until the reader takes it.
  const companionRow = ([name, text]: [string, string]): HTMLElement => {
    const take = (): void => {
      if (stored(filePlace(name)) !== null)
        return notify(`You already have a file called ${name}. Rename that one first.`);
      storeAsNew(newWork(name, text));
      if (!isOwn(desk.place)) desk.change("text", {});
      desk.change("settings", { companions: withPair(desk.work.companions, name, null) });
    };
    return html("li", { class: "controls" }, [
      html("span", {}, [`${name}, which came with ${desk.work.name}`]),
      button("Save", () => download(name, text), { "aria-label": `Save ${name}` }),
      button("Add to my files", take),
    ]);
  };
  const refresh = (): void =>
    list.replaceChildren(...ownFiles().map(row), ...desk.work.companions.map(companionRow));
  onChangeElsewhere(refresh);
  const about =
    "What you edit or open is kept here, in this browser only. One file can use another by its name.";
  return { element: html("div", {}, [html("p", { class: "faint" }, [about]), list]), refresh };
}

export function startFileButtons(): void {
  const picker = byId<HTMLInputElement>("picker");
  const orNotify = (work: Promise<void>): void =>
    void work.catch((fault: Error) => notify(fault.message));
  byId("new").onclick = () =>
    orNotify(bundledText().then((text) => openAsNew(newWork("mine.pzl", text))));
  byId("open").onclick = () => picker.click();
  byId("save").onclick = save;
  byId("share").onclick = () => orNotify(share());
  picker.onchange = () => {
    orNotify(openFiles([...(picker.files ?? [])]));
    picker.value = "";
  };
  // Before the editor, which would paste a dropped file into the text.
  for (const type of ["dragover", "drop"] as const) {
    const take = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (type === "drop") orNotify(openFiles([...event.dataTransfer.files]));
    };
    addEventListener(type, take, { capture: true });
  }
}
