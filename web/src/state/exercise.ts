import { signal } from "@preact/signals";
import { ask } from "../python/client";
import type { Attempt, ExerciseNode, Marking, TreeChoice } from "../python/protocol";
import { kept } from "./storage";
import { Task } from "./task";

/** The struck leaves are kept for each order, since the handout asks for both. */
interface Sheet {
  tree: TreeChoice;
  order: string;
  values: Attempt["values"];
  struck: Record<string, number[]>;
}

export const sheet = kept<Sheet>("exercise", {
  tree: { seed: 1, depth: 4, branching: 3 },
  order: "left-to-right",
  values: {},
  struck: {},
});
export const nodes = new Task<ExerciseNode[]>();
export const marks = new Task<{ values: Marking; pruned: Marking }>();
export const isExplained = signal(false);

export function change(changes: Partial<Sheet>): void {
  sheet.value = { ...sheet.value, ...changes };
  marks.forget();
}

export function startOver(tree: TreeChoice): void {
  const { values, struck } = sheet.value;
  const isBlank = !Object.values(values).join("") && !Object.values(struck).flat().length;
  change(isBlank || confirm("Clear your answers?") ? { tree, values: {}, struck: {} } : {});
}

export function mark(): void {
  const { struck, ...rest } = sheet.value;
  isExplained.value = false;
  marks.follow(ask("mark", { ...rest, struck: struck[rest.order] ?? [] }));
}

export function shownMistakes({ mistakes }: Marking) {
  return isExplained.value ? mistakes : mistakes.slice(0, 1);
}
