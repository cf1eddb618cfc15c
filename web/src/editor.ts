// The text of the open work.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { desk } from "./desk";
import { byId } from "./dom";
import { aids } from "./editor_aids";
import { highlighting } from "./highlight";
import { isRules } from "./work";

function stateOf({ name, text }: typeof desk.work): EditorState {
  return EditorState.create({
    doc: text,
    extensions: [
      lineNumbers(),
      history(),
      highlightSpecialChars(),
      bracketMatching(),
      isRules(name) ? [highlighting, aids, EditorView.lineWrapping] : [],
      // Tab is left to move the focus, and Ctrl-Enter to run.
      keymap.of([
        ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
        ...historyKeymap,
        ...searchKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-label": "Rules" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        const typed = docChanged ? state.doc.toString() : desk.work.text;
        if (typed !== desk.work.text) desk.change("text", { text: typed });
      }),
    ],
  });
}

export function showEditor(isShown: boolean): void {
  document.body.dataset.rules = isShown ? "shown" : "hidden";
  byId("toggle-rules").setAttribute("aria-expanded", String(isShown));
}

export function startEditor(): void {
  const view = new EditorView({
    parent: byId("editor"),
    state: EditorState.create({ extensions: EditorView.editable.of(false) }),
  });
  byId("toggle-rules").onclick = () => showEditor(document.body.dataset.rules !== "shown");
  desk.onChange((change) => {
    if (change === "opened") view.setState(stateOf(desk.work));
    if (change === "replaced" && view.state.doc.toString() !== desk.work.text) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: desk.work.text } });
    }
  });
}
