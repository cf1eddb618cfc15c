// What passes between the page and a worker. web/engine/exports.cpp has the calls.

/** A call's name, then its arguments. */
export type Call = (string | Uint8Array)[];

export type Request = { module: WebAssembly.Module } | { call: Call };

/** A call ends with "done" or "crashed". A "file" was written, and a "used" one was read. */
export type Report =
  | { kind: "out" | "message" | "progress" | "file" | "used"; name: string; text: string }
  | { kind: "done"; status: number }
  | { kind: "crashed"; text: string };
