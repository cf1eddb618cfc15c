// Keeps the page in step with its address and with the open work.
import { address, amend, hashOf } from "./address";
import { desk } from "./desk";
import { byId, html, notify } from "./dom";
import { showEditor, startEditor } from "./editor";
import { filesView, save, startFileButtons } from "./files_view";
import { galleryView } from "./gallery_view";
import { diedInRun } from "./last_run";
import { learnView } from "./learn_view";
import { showParams } from "./params";
import { workAt } from "./places";
import { playView } from "./play/view";
import { cancel } from "./runner";
import { isOwn, lastPlace, noteLastPlace } from "./shelf";
import { solveView } from "./solve_view";
import { verbView } from "./verb_view";
import { VERBS } from "./verbs";
import type { View } from "./view";

const FIRST_PLACE = "puzzle:panditah";
const TYPING_PAUSE = 250;
// As in style.css.
const PHONE_WIDTH = 800;
// These need the editor's room. For a player, the rules may also hold the answer.
const WIDE_VIEWS = ["play", "trace", "gallery"];

const verbViews = Object.entries(VERBS).map(([name, verb]): [string, View] => [
  name,
  verbView(verb),
]);
const tabs = new Map([["solve", solveView()], ["play", playView()], ...verbViews]);
// These are not about the open work.
const rooms = new Map([
  ["gallery", galleryView()],
  ["learn", learnView()],
  ["files", filesView()],
]);
const views = new Map([...tabs, ...rooms]);
const { dataset } = document.body;
let pause: number | undefined;

const shownView = (): View | undefined => views.get(dataset.view ?? "");

function showLinks(): void {
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    const { view } = link.dataset;
    link.href = hashOf({ ...address(), view: view === "solve" ? "" : view, at: "" });
    link.setAttribute("aria-current", view === dataset.view ? "page" : "false");
  }
}

function showView(name: string): void {
  const view = views.get(name);
  if (name === dataset.view || !view) return;
  cancel();
  dataset.view = name;
  dataset.room = String(rooms.has(name));
  showEditor(name === "solve" || (innerWidth > PHONE_WIDTH && !WIDE_VIEWS.includes(name)));
  byId("view").replaceChildren(view.element);
  byId("view").scrollTop = 0;
}

// What cannot be opened leaves the page as it was.
async function follow(): Promise<void> {
  const { open, view = "solve" } = address();
  const wanted = open ?? lastPlace() ?? FIRST_PLACE;
  const { hash } = location;
  if (wanted !== desk.place) {
    const work = await workAt(wanted).catch((fault: Error) => notify(fault.message));
    if (location.hash !== hash) return;
    if (work) desk.open(wanted, work);
    else if (!desk.place && wanted !== FIRST_PLACE) {
      amend({ open: open ? "" : FIRST_PLACE });
      return follow();
    }
  }
  amend({ open: desk.place });
  clearTimeout(pause);
  showView(views.has(view) ? view : "solve");
  showLinks();
  document.querySelector("#tabs [aria-current=page]")?.scrollIntoView({ block: "nearest" });
  void showParams();
  shownView()?.refresh();
}

function rerun(): void {
  void showParams();
  if (dataset.view !== "learn") shownView()?.refresh();
}

desk.onChange((change) => {
  if (change === "entries") return;
  byId("name").textContent = desk.work.name;
  byId("kept").textContent = isOwn(desk.place) ? "" : "Your edits go to a copy.";
  document.title = `${desk.work.name} · pzl`;
  if (change === "opened" || change === "name") {
    noteLastPlace(desk.place);
    return showLinks();
  }
  clearTimeout(pause);
  pause = setTimeout(rerun, change === "settings" ? 0 : TYPING_PAUSE);
});

for (const [holder, names] of [
  ["tabs", tabs],
  ["rooms", rooms],
] as const) {
  byId(holder).append(...[...names.keys()].map((view) => html("a", { "data-view": view }, [view])));
}
byId("dismiss").onclick = () => notify("");
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || !["s", "Enter"].includes(event.key)) return;
  event.preventDefault();
  const view = shownView();
  if (event.key === "s") save();
  else (view?.run ?? view?.refresh)?.();
});
addEventListener("hashchange", () => void follow());
startEditor();
startFileButtons();
if (diedInRun()) {
  amend({ view: "files" });
  notify("The tab ended during the last run, perhaps for want of memory. Your work is here.");
}
void follow();
