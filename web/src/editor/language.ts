// What the file's editor and the prompt share: CodeMirror's Scheme mode, and completion.

import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  StreamLanguage,
  type StreamParser,
  StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import { scheme } from "@codemirror/legacy-modes/mode/scheme";
import { EditorView, keymap } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";
import { askQuietly, isBusy } from "../python/client";
import { work } from "../state/files";

const NAME = /[^\s()[\]"'`,;|#]+/;

/** The parts of the mode's state that tell of an open list, and of an open string or comment. */
interface Openness {
  indentStack: unknown;
  mode: unknown;
}

const mode: StreamParser<unknown> = {
  ...scheme,
  // The mode would count the character #\( as a bracket.
  token: (stream, state) =>
    !(state as Openness).mode && stream.match(/^#\\.\w*/) ? "atom" : scheme.token(stream, state),
};

/** Whether Enter should send a text. If the reader then wants more, it asks. */
export function looksFinished(text: string): boolean {
  const state = mode.startState?.(2) as Openness;
  for (const line of text.split("\n")) {
    const stream = new StringStream(line, 8, 2);
    for (; !stream.eol(); stream.start = stream.pos) mode.token(stream, state);
  }
  return !state.indentStack && !state.mode;
}

async function complete(context: CompletionContext) {
  const word = context.matchBefore(NAME);
  if (!word || isBusy.value || (word.text.length < 3 && !context.explicit)) return null;
  if (context.tokenBefore(["comment", "string"])) return null;
  const options = await askQuietly("complete", { work: work.value, prefix: word.text }).catch(
    () => [],
  );
  return { from: word.from, options };
}

export function schemeEditing(label: string, completesWhileTyping: boolean) {
  return [
    StreamLanguage.define(mode),
    syntaxHighlighting(
      tagHighlighter([
        { tag: tags.comment, class: "scheme-comment" },
        { tag: tags.string, class: "scheme-string" },
        { tag: [tags.number, tags.atom], class: "scheme-constant" },
        { tag: tags.standard(tags.variableName), class: "scheme-built-in" },
        { tag: tags.bracket, class: "scheme-bracket" },
      ]),
    ),
    bracketMatching({ brackets: "()[]" }),
    history(),
    // Nothing is chosen at first, so that Enter after a whole name still ends the line.
    autocompletion({
      override: [complete],
      activateOnTyping: completesWhileTyping,
      selectOnOpen: !completesWhileTyping,
      icons: false,
    }),
    keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap]),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}
