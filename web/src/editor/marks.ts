// The place of an error or a pause, and lint's warnings.

import { linter, lintGutter, lintKeymap } from "@codemirror/lint";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap } from "@codemirror/view";
import { askQuietly } from "../python/client";
import type { Place } from "../python/protocol";
import { fileName, work } from "../state/files";

const setMark = StateEffect.define<DecorationSet>();

const marked = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, change) =>
    change.effects.find((effect) => effect.is(setMark))?.value ??
    (change.docChanged ? Decoration.none : old),
  provide: (field) => EditorView.decorations.from(field),
});

export function showMark(editor: EditorView, mark?: { place: Place; look: string }): void {
  const { doc } = editor.state;
  if (!mark || mark.place.to > doc.length) {
    editor.dispatch({ effects: setMark.of(Decoration.none) });
    return;
  }
  const { from, to } = mark.place;
  const line = Decoration.line({ class: `line-${mark.look}` }).range(doc.lineAt(from).from);
  const span = to > from ? [Decoration.mark({ class: `mark-${mark.look}` }).range(from, to)] : [];
  const reveal = EditorView.scrollIntoView(from, { yMargin: 60 });
  editor.dispatch({ effects: [setMark.of(Decoration.set([line, ...span], true)), reveal] });
}

async function warnings() {
  const found = await askQuietly("lint", { work: { ...work.value, name: fileName.value } }).catch(
    () => [],
  );
  return found.map((each) => ({ ...each, severity: "warning" as const }));
}

export const marks = [marked, linter(warnings), lintGutter(), keymap.of(lintKeymap)];
