// The language server's answers, in the editor.
import {
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { linter, lintGutter, lintKeymap, type Diagnostic } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import { activateHover, EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import { desk } from "./desk";
import { html, showDialog } from "./dom";
import { ask, problems, uriOf, type Place, type Range } from "./language_server";

interface Suggestion {
  label: string;
  detail?: string;
  documentation?: { value: string };
  textEdit?: { range: Range };
}

function offsetOf(text: Text, { line, character }: Place): number {
  const { from, to } = text.line(Math.min(line + 1, text.lines));
  return Math.min(from + character, to);
}

function at(text: Text, offset: number): { position: Place } {
  const { number, from } = text.lineAt(offset);
  return { position: { line: number - 1, character: offset - from } };
}

async function diagnostics({ state: { doc } }: EditorView): Promise<Diagnostic[]> {
  return (await problems()).map(({ range, severity, message }) => ({
    from: offsetOf(doc, range.start),
    to: offsetOf(doc, range.end),
    severity: severity === 1 ? "error" : severity === 2 ? "warning" : "info",
    message,
  }));
}

async function completions(context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  if (!explicit && !context.matchBefore(/(?:[\p{L}_][\p{L}\p{N}_]*|[\p{L})\]]\.|use "[^"]*)/u))
    return null;
  const items = (await ask<Suggestion[]>("textDocument/completion", at(state.doc, pos))) ?? [];
  const start = items[0]?.textEdit?.range.start;
  return {
    from: start
      ? offsetOf(state.doc, start)
      : (context.matchBefore(/[\p{L}\p{N}_]+/u)?.from ?? pos),
    options: items.map(({ label, detail, documentation }) => ({
      label,
      detail,
      info: documentation?.value,
    })),
    validFor: /^[\p{L}\p{N}_]*$/u,
  };
}

async function meaning({ state }: EditorView, pos: number): Promise<Tooltip | null> {
  const reply = await ask<{ contents: { value: string }; range?: Range }>(
    "textDocument/hover",
    at(state.doc, pos),
  );
  if (!reply) return null;
  const [from, end] = reply.range
    ? [reply.range.start, reply.range.end].map((place) => offsetOf(state.doc, place))
    : [];
  return {
    pos: from ?? pos,
    end,
    above: true,
    create: () => ({ dom: html("div", { class: "meaning" }, [reply.contents.value]) }),
  };
}

async function goToDefinition(view: EditorView, offset: number): Promise<void> {
  const { doc } = view.state;
  const found = await ask<{ uri: string; range: Range }>(
    "textDocument/definition",
    at(doc, offset),
  );
  if (!found || view.state.doc !== doc) return;
  const { uri, range } = found;
  if (decodeURIComponent(uri) === decodeURIComponent(uriOf(desk.work.name))) {
    return view.dispatch({
      selection: { anchor: offsetOf(doc, range.start) },
      scrollIntoView: true,
    });
  }
  const name = decodeURIComponent(uri.replace(/^\w+:\/+/, ""));
  const text = uri.startsWith("pzl:")
    ? await ask<string>("pzl/source", { uri })
    : new Map(desk.files()).get(name);
  const lines = (text ?? "")
    .split("\n")
    .map((line, i) => html(i === range.start.line ? "mark" : "span", {}, [`${line}\n`]));
  showDialog(name, [html("pre", { tabindex: 0 }, lines)]);
  lines[range.start.line]?.scrollIntoView({ block: "nearest" });
}

export const aids: Extension = [
  linter(diagnostics, { delay: 200 }),
  lintGutter(),
  // Enter must end a line whose last word could go on, so nothing is picked unasked.
  autocompletion({ override: [completions], icons: false, selectOnOpen: false }),
  hoverTooltip(meaning, { hideOnChange: true }),
  keymap.of([
    ...lintKeymap,
    {
      key: "F12",
      run: (view) => (void goToDefinition(view, view.state.selection.main.head), true),
    },
    { key: "F1", run: (view) => (activateHover(view, view.state.selection.main.head, 1), true) },
  ]),
  EditorView.domEventHandlers({
    mousedown(event, view): boolean {
      const offset = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
      if (offset !== null) void goToDefinition(view, offset);
      return offset !== null;
    },
  }),
];
