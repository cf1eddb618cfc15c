// A run can take more memory than a phone has, and the browser then ends the whole tab. To run it
// again at once would shut the reader out of their work.
const KEY = "pzl-running";

export function noteRunning(isRunning: boolean): void {
  try {
    sessionStorage.setItem(KEY, String(isRunning));
  } catch {
    // With no storage, no work comes back either.
  }
}

export function diedInRun(): boolean {
  try {
    return sessionStorage.getItem(KEY) === "true";
  } catch {
    return false;
  }
}

addEventListener("pagehide", () => noteRunning(false));
