import { acceptCompletion, startCompletion } from "@codemirror/autocomplete";
import { insertNewlineAndIndent } from "@codemirror/commands";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isBusy, isReading, stop } from "../python/client";
import { notice } from "../state/notices";
import { enter, history, pause, standing, step } from "../state/repl";
import { looksFinished, schemeEditing } from "./language";

/** How far back in the history the prompt is, and what was being typed before that. */
let back = 0;
let draft = "";

function show(editor: EditorView, text: string): void {
  const changes = { from: 0, to: editor.state.doc.length, insert: text };
  editor.dispatch({ changes, selection: { anchor: text.length }, scrollIntoView: true });
}

function submit(editor: EditorView): boolean {
  const text = editor.state.doc.toString();
  if (!isReading.value && !looksFinished(text)) return insertNewlineAndIndent(editor);
  back = 0;
  show(editor, "");
  enter(text);
  return true;
}

const recall = (by: 1 | -1) => (editor: EditorView) => {
  const { doc, selection } = editor.state;
  const isAtEdge = doc.lineAt(selection.main.head).number === (by > 0 ? 1 : doc.lines);
  const isUntouched = back > 0 && doc.toString() === history.value.at(-back);
  if (!(isAtEdge || isUntouched) || back + by < 0 || back + by > history.value.length) return false;
  if (back === 0) draft = doc.toString();
  back += by;
  show(editor, back ? (history.value.at(-back) ?? "") : draft);
  return true;
};

function completeName(editor: EditorView): boolean {
  const { head } = editor.state.selection.main;
  const isInName = /[^\s()]/.test(editor.state.sliceDoc(Math.max(0, head - 1), head));
  return acceptCompletion(editor) || (isInName && startCompletion(editor));
}

function interrupt(editor: EditorView): boolean {
  const applies = isBusy.value && editor.state.selection.main.empty;
  if (applies) stop();
  return applies;
}

const extensions = [
  keymap.of([
    { key: "Enter", run: submit, shift: insertNewlineAndIndent },
    { key: "ArrowUp", run: recall(1) },
    { key: "ArrowDown", run: recall(-1) },
    { key: "Tab", run: completeName },
    { key: "Ctrl-c", run: interrupt },
  ]),
  schemeEditing("The prompt", false),
  placeholder("Type here"),
  EditorView.lineWrapping,
];

function stepThrough(editor: EditorView): void {
  const text = editor.state.doc.toString();
  if (text.trim() && looksFinished(text)) {
    show(editor, "");
    step(text);
  } else {
    notice.value = "Type a whole expression at the prompt, and then press Step.";
    editor.focus();
  }
}

export function Prompt() {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | undefined>(undefined);
  useLayoutEffect(() => {
    editor.current = new EditorView({ parent: parent.current ?? undefined, extensions });
    isReading.subscribe((is) => is && !pause.peek() && editor.current?.focus());
  }, []);
  const waiting = `${pause.value?.reason ?? "input"}> `;
  return (
    <div class="prompt">
      <span class="prompt-sign">
        {isReading.value ? waiting : (standing.value?.prompt ?? "1 ]=> ")}
      </span>
      <div ref={parent} />
      <button
        type="button"
        class="quiet"
        title="Step through the expression at the prompt"
        aria-disabled={isBusy.value}
        onClick={() => !isBusy.value && editor.current && stepThrough(editor.current)}
      >
        Step
      </button>
    </div>
  );
}
