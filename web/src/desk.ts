// The work that is open. Every change is stored at once. What is not the reader's own, such as a
// bundled puzzle or a link, becomes a new file when it is edited, and never replaces one.
import { amend } from "./address";
import { notify } from "./dom";
import type { Pairs } from "./engine";
import {
  filePlace,
  isOwn,
  load,
  onChangeElsewhere,
  ownFiles,
  store,
  storeAsNew,
  stored,
} from "./shelf";
import { newWork, type Work } from "./work";

/** "opened": other work. "replaced": the same, as another tab left it. */
export type Change = "opened" | "replaced" | "text" | "settings" | "entries" | "name";

class Desk {
  place = "";
  work = newWork("", "");
  // The shelf's copy when this tab last read or wrote it.
  private seen: string | null = null;
  private readonly listeners: ((change: Change) => void)[] = [];

  constructor() {
    onChangeElsewhere((place) => {
      const theirs = place === this.place && stored(place) !== this.seen ? load(place) : null;
      if (theirs) this.take(place, theirs, "replaced");
    });
  }

  onChange(listener: (change: Change) => void): void {
    this.listeners.push(listener);
  }

  open(place: string, work: Work): void {
    this.take(place, work, "opened");
  }

  change(kind: "text" | "settings" | "entries", fields: Partial<Work>): void {
    const work = { ...this.work, ...fields };
    const isMine = isOwn(this.place);
    const isOvertaken = isMine && ![this.seen, null].includes(stored(this.place));
    if (isOvertaken || (!isMine && (kind === "text" || this.place.startsWith("link:")))) {
      const copy = storeAsNew({ ...work, origin: isMine ? "" : this.place });
      if (isOvertaken)
        notify(`Another tab changed ${work.name}, so this one goes on as ${copy.name}.`);
      this.take(filePlace(copy.name), copy, "name");
    } else {
      store(this.place, work);
    }
    this.take(this.place, { ...work, name: this.work.name, origin: this.work.origin }, kind);
  }

  /** All that a command can read. Of two with one name, the later counts. */
  files(): Pairs {
    // Only the reader's own work may lean on the reader's files.
    const others: Pairs = isOwn(this.place) ? ownFiles().map(({ name, text }) => [name, text]) : [];
    return [...others, ...this.work.companions, [this.work.name, this.work.text]];
  }

  /** The file and its flags, as they follow a verb. */
  operands(): string[] {
    const { name, settings, problem } = this.work;
    const flags = settings.flatMap(([param, value]) => ["-D", `${param}=${value}`]);
    return [name, ...flags, ...(problem ? ["--problem", problem] : [])];
  }

  private take(place: string, work: Work, change: Change): void {
    if (place !== this.place) amend({ open: place });
    this.place = place;
    this.work = work;
    this.seen = stored(place);
    for (const listener of this.listeners) listener(change);
  }
}

export const desk = new Desk();
