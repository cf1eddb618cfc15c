// Runs one task at a time, and shows its command, its progress and the Stop button.
import { join } from "shlex";
import { byId } from "./dom";
import { Engine, type Pairs, type Result, type Watcher } from "./engine";
import { noteRunning } from "./last_run";

/** Runs a command line, less the word "pzl". It never returns once a newer task has begun. */
export type Run = (files: Pairs, words: string[], watch?: Watcher) => Promise<Result>;

const engine = new Engine();
const bar = byId("run");
const stopButton = byId("stop");
let newest = 0;

function show(state: "busy" | "idle", progress: string): void {
  if (bar.dataset.state !== state) noteRunning(state === "busy");
  bar.dataset.state = state;
  // A button that is really disabled would drop the keyboard's focus.
  stopButton.setAttribute("aria-disabled", String(state === "idle"));
  byId("progress").textContent = progress;
}

/** Ends the running command as the Stop button does. */
export const stop = (): void => engine.stop();

/** Drops the running task. */
export function cancel(): void {
  newest += 1;
  engine.stop();
  byId("command").textContent = "";
  show("idle", "");
}

export async function perform(task: (run: Run) => Promise<void>): Promise<void> {
  cancel();
  const mine = newest;
  const started = performance.now();
  show("busy", "");
  try {
    await task(async (files, words, watch) => {
      if (mine !== newest) return new Promise(() => undefined);
      byId("command").textContent = join(["pzl", ...words]);
      const result = await engine.callWith(files, ["run", ...words], (soFar) => {
        show("busy", soFar.progress);
        watch?.(soFar);
      });
      return mine === newest ? result : new Promise(() => undefined);
    });
  } finally {
    if (mine === newest) show("idle", `${((performance.now() - started) / 1000).toFixed(2)} s`);
  }
}

stopButton.addEventListener("click", stop);
