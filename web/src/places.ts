// From a place in the address to the work that is there.
import { errands } from "./engine";
import { lessonFiles } from "./lessons";
import { unpacked } from "./link";
import { load, ownFiles } from "./shelf";
import { newWork, type Work } from "./work";

/** Of a bundled puzzle, or with no name the starter's. */
export async function bundledText(name?: string): Promise<string> {
  const made = await errands.callWith(
    [],
    ["run", "new", "-", ...(name === undefined ? [] : ["--from", name])],
  );
  if (made.status !== 0) throw new Error(made.messages);
  return made.out;
}

async function original(kind: string, name: string): Promise<Work> {
  if (kind === "link") return unpacked(name);
  if (kind === "puzzle") return newWork(`${name}.pzl`, await bundledText(name));
  if (kind === "lesson") {
    const [page = "", file = ""] = name.split("/");
    const files = await lessonFiles(page);
    const text = new Map(files).get(file);
    const isUsed = ([other]: [string, string]): boolean => text?.includes(`"${other}"`) ?? false;
    if (text !== undefined) return { ...newWork(file, text), companions: files.filter(isUsed) };
  }
  const cure = kind === "file" ? " in this browser. To send a puzzle to someone, use Link" : "";
  throw new Error(`There is no ${name}${cure}.`);
}

/** Throws an Error that is fit to show. */
export async function workAt(place: string): Promise<Work> {
  const kind = place.slice(0, Math.max(place.indexOf(":"), 0));
  const kept = load(place);
  if (kind === "file" && kept) return kept;
  const work = await original(kind, place.slice(place.indexOf(":") + 1));
  return { ...work, ...kept, text: work.text };
}

/** The files that the reader made by editing, each by the place that it came from. */
export const copies = (): Map<string, Work> =>
  new Map(ownFiles().map((work) => [work.origin, work]));
