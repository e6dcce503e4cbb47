import { acceptCompletion, moveCompletionSelection } from "@codemirror/autocomplete";
import { indentSelection } from "@codemirror/commands";
import { diff } from "@codemirror/merge";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type StateEffect } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { edit, exists, fileName, fileText, isReadOnly, succession, visit } from "../state/files";
import { mark } from "../state/repl";
import { DIFFING } from "../state/versions";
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
  EditorState.changeFilter.of(
    (change) => change.annotation(fromElsewhere) ?? !isReadOnly(fileName.peek()),
  ),
  EditorView.updateListener.of(({ docChanged, transactions, state }) => {
    const isOwn = !transactions.some((each) => each.annotation(fromElsewhere));
    if (docChanged && isOwn) edit(state.doc.toString());
  }),
];

/** Keeps an editor on the chosen file. Each file has its own cursor, scroll and history. */
function follow(editor: EditorView): void {
  const left = new Map<string, { state: EditorState; scroll: StateEffect<unknown> }>();
  let shown = "";
  effect(() => {
    const [name, doc] = [fileName.value, fileText.value];
    if (name !== shown && !(succession.from === shown && succession.to === name)) {
      left.set(shown, { state: editor.state, scroll: editor.scrollSnapshot() });
      const { state = EditorState.create({ doc, extensions }), scroll } = left.get(name) ?? {};
      editor.setState(state);
      editor.dispatch({ effects: scroll ?? EditorView.scrollIntoView(0) });
    }
    shown = name;
    succession.from = "";
    for (const each of left.keys()) if (!exists(each)) left.delete(each);
    const changes = diff(editor.state.doc.toString(), doc, DIFFING).map((change) => ({
      from: change.fromA,
      to: change.toA,
      insert: doc.slice(change.fromB, change.toB),
    }));
    if (changes.length) editor.dispatch({ changes, annotations: fromElsewhere.of(true) });
  });
}

export function Editor() {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const editor = new EditorView({ parent: parent.current ?? undefined });
    follow(editor);
    mark.subscribe((wanted) => {
      if (wanted) visit(wanted.place.file);
      queueMicrotask(() => showMark(editor, wanted));
    });
  }, []);
  return <div class="editor" ref={parent} />;
}
