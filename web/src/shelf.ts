// Work, by its place, in the browser's storage. A write is done when it returns, so no crash or
// reload can lose it. Other tabs share the shelf.
import { notify } from "./dom";
import type { Work } from "./work";

const PREFIX = "pzl-1:";
const LAST = "pzl-last";

// What the browser refused to store lasts as long as this tab.
const refused = new Map<string, string>();

function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

export function stored(place: string): string | null {
  return refused.get(place) ?? storage()?.getItem(PREFIX + place) ?? null;
}

export function load(place: string): Work | null {
  return JSON.parse(stored(place) ?? "null") as Work | null;
}

export function store(place: string, work: Work): void {
  const json = JSON.stringify(work);
  try {
    localStorage.setItem(PREFIX + place, json);
    refused.delete(place);
  } catch {
    if (!refused.has(place)) {
      notify(
        `The browser has no room to keep ${work.name}. Save it before you close this tab, or delete other files.`,
      );
    }
    refused.set(place, json);
  }
}

export function discard(place: string): void {
  refused.delete(place);
  storage()?.removeItem(PREFIX + place);
}

export const filePlace = (name: string): string => `file:${name}`;
export const isOwn = (place: string): boolean => place.startsWith(filePlace(""));

export function ownFiles(): Work[] {
  const keys = Object.keys(storage() ?? {}).filter((key) => key.startsWith(PREFIX));
  const places = new Set([...keys.map((key) => key.slice(PREFIX.length)), ...refused.keys()]);
  return [...places]
    .filter(isOwn)
    .sort()
    .flatMap((place) => load(place) ?? []);
}

/** Stores it as a file, under a name that no other has. Gives what was stored. */
export function storeAsNew(work: Work): Work {
  const [, stem, extension] = /^(.*?)(?:-\d)?(\.[^.]*)?$/s.exec(work.name) ?? [];
  let { name } = work;
  for (let copy = 2; stored(filePlace(name)) !== null; copy += 1)
    name = `${stem}-${copy}${extension ?? ""}`;
  store(filePlace(name), { ...work, name });
  return { ...work, name };
}

export function onChangeElsewhere(listener: (place: string) => void): void {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length));
  });
}

addEventListener("beforeunload", (event) => {
  if (refused.size > 0) event.preventDefault();
});

/** Where a new tab begins, if that is still there. */
export function lastPlace(): string | null {
  const place = storage()?.getItem(LAST) ?? null;
  return place && isOwn(place) && stored(place) === null ? null : place;
}

export function noteLastPlace(place: string): void {
  try {
    if (!place.startsWith("link:")) localStorage.setItem(LAST, place);
  } catch {
    // Nothing of the reader's is lost.
  }
}
