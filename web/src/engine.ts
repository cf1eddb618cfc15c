// A worker with the engine in it. A busy worker hears nothing, so to stop one is to replace it.
import type { Call, Report } from "./protocol";

export type Pairs = [name: string, text: string][];

export interface Result {
  ending: "done" | "stopped" | "crashed";
  /** The exit code. */
  status: number;
  out: string;
  messages: string;
  /** The last line of progress. */
  progress: string;
  written: Pairs;
  used: string[];
}

/** Sees the result as it grows. */
export type Watcher = (soFar: Result) => void;

const MOST_OUTPUT = 16_000_000;

let compiled: Promise<WebAssembly.Module> | undefined;

// It is stored gzipped, since many servers would not compress it.
async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(`engine.bin?${BUILD}`);
  if (!response.ok || !response.body) throw new Error(`engine.bin: ${response.status}`);
  const unpacked = response.body.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(
    new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }),
  );
}

export class Engine {
  /** Grows whenever the worker, and all that it knew, is replaced. */
  epoch = 0;
  private worker?: Promise<Worker>;
  private waiting: { result: Result; watch?: Watcher; resolve(result: Result): void }[] = [];

  /** Calls are made in order. A stop or a crash ends all that are waiting. */
  call(call: Call, watch?: Watcher): Promise<Result> {
    const { epoch } = this;
    this.worker ??= this.start();
    this.worker.then(
      (worker) => worker.postMessage({ call }),
      (fault: unknown) => {
        compiled = undefined;
        if (epoch === this.epoch)
          this.end("crashed", `The engine could not be loaded: ${String(fault)}\n`);
      },
    );
    const result: Result = {
      ending: "done",
      status: 0,
      out: "",
      messages: "",
      progress: "",
      written: [],
      used: [],
    };
    return new Promise((resolve) => this.waiting.push({ result, watch, resolve }));
  }

  /** The same, with just these files. */
  callWith(files: Pairs, call: Call, watch?: Watcher): Promise<Result> {
    void this.call(["files", ...files.flat()]);
    return this.call(call, watch);
  }

  stop(): void {
    if (this.waiting.length > 0) this.end("stopped", "");
  }

  private async start(): Promise<Worker> {
    const { epoch } = this;
    const worker = new Worker(`worker.js?${BUILD}`, { type: "module" });
    const hear = (report: Report): void => {
      if (epoch === this.epoch) this.hear(report);
    };
    worker.onmessage = ({ data }: MessageEvent<Report>) => hear(data);
    worker.onerror = (event) => {
      event.preventDefault();
      hear({ kind: "crashed", text: event.message || "its worker did not start" });
    };
    worker.postMessage({ module: await (compiled ??= compile()) });
    return worker;
  }

  private hear(report: Report): void {
    if (report.kind === "crashed") {
      return this.end(
        "crashed",
        `The engine crashed, and starts afresh with the next run: ${report.text}\n`,
      );
    }
    const first = this.waiting[0];
    if (!first) return;
    const { result } = first;
    if (report.kind === "done") {
      this.waiting.shift();
      return first.resolve({ ...result, status: report.status });
    }
    if (report.kind === "out") result.out += report.text;
    if (report.kind === "message") result.messages += report.text;
    if (report.kind === "progress" && report.text) result.progress = report.text;
    if (report.kind === "file") result.written.push([report.name, report.text]);
    if (report.kind === "used") result.used.push(report.name);
    if (result.out.length + result.messages.length > MOST_OUTPUT) {
      return this.end("stopped", "The output is more than the page can hold.\n");
    }
    first.watch?.(result);
  }

  private end(ending: Result["ending"], message: string): void {
    this.worker?.then(
      (worker) => worker.terminate(),
      () => undefined,
    );
    this.worker = undefined;
    this.epoch += 1;
    for (const { result, resolve } of this.waiting.splice(0)) {
      resolve({
        ...result,
        ending,
        status: ending === "stopped" ? 3 : 4,
        messages: result.messages + message,
      });
    }
  }
}

/** For short calls that no Stop button should end. */
export const errands = new Engine();

export function jsonLines<Line>(text: string): Line[] {
  const whole = text.slice(0, text.lastIndexOf("\n") + 1);
  return whole.split("\n").flatMap((line) => (line ? [JSON.parse(line) as Line] : []));
}
