// Colours for the rules, from the grammar of the VS Code extension.
import { StreamLanguage, syntaxHighlighting, type StringStream } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { classHighlighter } from "@lezer/highlight";
import { repository } from "../../editors/vscode/syntaxes/pzl.tmLanguage.json";

const KINDS = {
  comment: "comment",
  number: "number",
  StatementWords: "keyword",
  LatticeWords: "keyword",
  ReservedWords: "keyword",
  BuiltinFunctions: "typeName",
  BuiltinLists: "typeName",
  ClauseWords: "keyword",
} as const;

const PATTERNS = Object.entries(KINDS).map(([rule, kind]) => ({
  kind,
  pattern: new RegExp(repository[rule as keyof typeof KINDS].match, "uy"),
}));

function token(stream: StringStream, state: { inPicture: boolean }): string | null {
  if (state.inPicture || stream.match('"""')) {
    state.inPicture = !stream.match(/^.*?"""/);
    if (state.inPicture) stream.skipToEnd();
    return "string";
  }
  if (stream.match(/^f?"[^"]*"?/)) return "string";
  for (const { kind, pattern } of PATTERNS) {
    pattern.lastIndex = stream.pos;
    if (!pattern.test(stream.string)) continue;
    stream.pos = pattern.lastIndex;
    return kind;
  }
  if (!stream.match(/^[\p{L}\p{N}_]+/u)) stream.next();
  return null;
}

export const highlighting: Extension = [
  StreamLanguage.define({
    token,
    startState: () => ({ inPicture: false }),
    languageData: { commentTokens: { line: "#" } },
  }),
  syntaxHighlighting(classHighlighter),
];
