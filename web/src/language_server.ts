// A client of `pzl lsp`'s server, for the open file.
import { desk } from "./desk";
import { Engine, jsonLines } from "./engine";
import { onChangeElsewhere } from "./shelf";

export interface Place {
  line: number;
  character: number;
}

export interface Range {
  start: Place;
  end: Place;
}

export interface Problem {
  range: Range;
  severity: number;
  message: string;
}

interface Message {
  id?: number;
  result?: unknown;
  params?: { uri: string; diagnostics: Problem[] };
}

const engine = new Engine();
// What the server was last told.
let told = {
  epoch: -1,
  uri: "",
  text: "",
  version: 0,
  isStale: false,
  problems: Promise.resolve<Problem[]>([]),
};

export const uriOf = (name: string): string => `file:///${encodeURIComponent(name)}`;

async function send(method: string, params: object, id?: number): Promise<Message[]> {
  const { out } = await engine.call([
    "serve",
    JSON.stringify({ jsonrpc: "2.0", id, method, params }),
  ]);
  return jsonLines(out);
}

/** Also brings the server up to date. */
export function problems(): Promise<Problem[]> {
  const [uri, text, { epoch }] = [uriOf(desk.work.name), desk.work.text.toWellFormed(), engine];
  const isOpen = told.epoch === epoch && told.uri === uri && !told.isStale;
  if (isOpen && told.text === text) return told.problems;
  if (told.epoch !== epoch) void send("initialize", { capabilities: {} }, 0);
  else if (!isOpen) void send("textDocument/didClose", { textDocument: { uri: told.uri } });
  if (!isOpen) {
    void engine.call(["files", ...desk.files().flat()]);
    void send("workspace/didChangeWatchedFiles", { changes: [] });
  }
  const version = told.version + 1;
  const replies = isOpen
    ? send("textDocument/didChange", { textDocument: { uri, version }, contentChanges: [{ text }] })
    : send("textDocument/didOpen", { textDocument: { uri, version, languageId: "pzl", text } });
  const found = replies.then(
    (all) => all.findLast(({ params }) => params?.uri === uri)?.params?.diagnostics ?? [],
  );
  told = { epoch, uri, text, version, isStale: false, problems: found };
  return found;
}

/** About the open file. Null if there is no answer. */
export async function ask<Reply>(method: string, params: object = {}): Promise<Reply | null> {
  void problems();
  const replies = await send(method, { textDocument: { uri: told.uri }, ...params }, 1);
  return (replies.find(({ id }) => id === 1)?.result ?? null) as Reply | null;
}

// The files that it uses may differ, even if its text does not.
desk.onChange((change) => {
  if (change === "opened") told.isStale = true;
});
onChangeElsewhere(() => (told.isStale = true));
