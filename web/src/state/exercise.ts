import { signal } from "@preact/signals";
import { ask } from "../python/client";
import type { Attempt, ExerciseNode, Marking, TreeChoice } from "../python/protocol";
import { kept } from "./storage";
import { Task } from "./task";

/** The struck leaves are kept for each order, since the handout asks for both. */
interface Answers {
  values: Attempt["values"];
  struck: Record<string, number[]>;
}

/** `drawn` is the last tree that could be drawn, and so the one that the answers belong to. */
interface Sheet extends Answers {
  tree: TreeChoice;
  order: string;
  drawn?: Drawn;
}

/** Typed trees of one shape share a key, so that a leaf can be corrected under the answers. */
interface Drawn {
  key: string;
  tree: TreeChoice;
  leaves: number;
}

export const sheet = kept<Sheet>("exercise", {
  tree: { seed: 1, depth: 4, branching: 3 },
  order: "left-to-right",
  values: {},
  struck: {},
});
/** The answers to the other trees that have been begun. */
export const shelf = kept<(Answers & Drawn)[]>("trees", []);
const typedLeaves = kept("leaves", "((3 12 8) (2 4 6) (14 5 2))");
export const nodes = new Task<ExerciseNode[]>();
export const marks = new Task<{ values: Marking; pruned: Marking }>();
export const isExplained = signal(false);

const isBlank = ({ values, struck }: Answers) =>
  !Object.values(values).join("") && !Object.values(struck).flat().length;

export function change(changes: Partial<Sheet>): void {
  sheet.value = { ...sheet.value, ...changes };
  marks.forget();
}

export function chooseTree(tree: TreeChoice | "own"): void {
  const old = sheet.value.tree;
  if ("text" in old) typedLeaves.value = old.text;
  change({ tree: tree === "own" ? { text: typedLeaves.value } : tree });
}

/** Fetches the chosen tree, and puts its own answers on it. */
export async function draw(): Promise<void> {
  const { tree } = sheet.value;
  const request = ask("exercise", { tree }, "drawing the tree");
  const bare = (found: ExerciseNode[]) => found.map(({ children }) => children.length).join();
  request.then(
    (found) => {
      const key = "text" in tree ? bare(found) : JSON.stringify(tree);
      turnTo({ key, tree, leaves: found.filter(({ leaf }) => leaf).length });
    },
    () => {},
  );
  nodes.follow(request);
}

function turnTo(drawn: Drawn): void {
  const { drawn: old = drawn, values, struck } = sheet.value;
  const all = [...shelf.value.filter(({ key }) => key !== old.key), { ...old, values, struck }];
  if (old.key !== drawn.key) marks.forget();
  const own = all.find(({ key }) => key === drawn.key);
  sheet.value = { ...sheet.value, drawn, values: own?.values ?? {}, struck: own?.struck ?? {} };
  shelf.value = all.filter((each) => each !== own && !isBlank(each));
}

export function clear(): void {
  if (!isBlank(sheet.value) && confirm("Clear your answers?")) change({ values: {}, struck: {} });
}

export function mark(): void {
  const { tree, order, values, struck } = sheet.value;
  isExplained.value = false;
  const attempt = { tree, order, values, struck: struck[order] ?? [] };
  marks.follow(ask("mark", attempt, "marking your answers"));
}

export function shownMistakes({ mistakes }: Marking) {
  return isExplained.value ? mistakes : mistakes.slice(0, 1);
}
