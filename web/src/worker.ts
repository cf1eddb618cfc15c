// Runs calls on the engine, one after another.
import create, { type PzlModule } from "pzl-engine";
import type { Call, Report, Request } from "./protocol";

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
let engine: Promise<PzlModule>;

const report = (message: Report): void => postMessage(message);

function start(module: WebAssembly.Module): Promise<PzlModule> {
  return new Promise((resolve, reject) => {
    create({
      instantiateWasm: (imports, take) =>
        void WebAssembly.instantiate(module, imports).then(take, reject),
      onReport: (kind, name, bytes) => report({ kind, name, text: decoder.decode(bytes) }),
    }).then(resolve, reject);
  });
}

function perform(pzl: PzlModule, call: Call): number {
  for (const argument of call) {
    const bytes = typeof argument === "string" ? encoder.encode(argument) : argument;
    // This may grow the memory, and so replace HEAPU8.
    const place = Number(pzl._pzl_argument(BigInt(bytes.length)));
    pzl.HEAPU8.set(bytes, place);
  }
  return pzl._pzl_call();
}

onmessage = async ({ data }: MessageEvent<Request>): Promise<void> => {
  if ("module" in data) {
    engine = start(data.module);
    return;
  }
  try {
    report({ kind: "done", status: perform(await engine, data.call) });
  } catch (fault) {
    const isTooDeep = /call stack|recursion/.test(String(fault));
    report({
      kind: "crashed",
      text: isTooDeep ? "the file nests too deeply for this browser" : String(fault),
    });
  }
};
