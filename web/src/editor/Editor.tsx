import { acceptCompletion, moveCompletionSelection } from "@codemirror/autocomplete";
import { indentSelection } from "@codemirror/commands";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { chosen, edit, fileName, fileText } from "../state/files";
import { mark } from "../state/repl";
import { schemeEditing } from "./language";
import { marks, showMark } from "./marks";

const fromElsewhere = Annotation.define<true>();

const takeCompletion = (editor: EditorView) =>
  acceptCompletion(editor) || (moveCompletionSelection(true)(editor) && acceptCompletion(editor));

const extensions = [
  lineNumbers(),
  highlightActiveLineGutter(),
  keymap.of([
    { key: "Tab", run: (editor) => takeCompletion(editor) || indentSelection(editor) || true },
    ...searchKeymap,
  ]),
  schemeEditing("Your file. Tab indents; Escape and then Tab moves on.", true),
  marks,
  EditorView.updateListener.of(({ docChanged, transactions, state }) => {
    const isOwn = !transactions.some((each) => each.annotation(fromElsewhere));
    if (docChanged && isOwn) edit(state.doc.toString());
  }),
];

/** Keeps an editor on the chosen file. Each file has its own history of changes. */
function follow(editor: EditorView): void {
  const states = new Map<string, EditorState>();
  let shown = "";
  effect(() => {
    const [name, doc] = [fileName.value, fileText.value];
    const isShown = () => editor.state.doc.toString() === doc;
    // A file that has only been renamed keeps its cursor.
    if (name !== shown && !(doc && isShown())) {
      states.set(shown, editor.state);
      editor.setState(states.get(name) ?? EditorState.create({ doc, extensions }));
    }
    shown = name;
    if (!isShown()) {
      const changes = { from: 0, to: editor.state.doc.length, insert: doc };
      editor.dispatch({ changes, annotations: fromElsewhere.of(true) });
    }
  });
}

export function Editor() {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const editor = new EditorView({ parent: parent.current ?? undefined });
    follow(editor);
    mark.subscribe((wanted) => {
      if (wanted) chosen.value = wanted.place.file;
      queueMicrotask(() => showMark(editor, wanted));
    });
  }, []);
  return <div class="editor" ref={parent} />;
}
