import { useLayoutEffect } from "preact/hooks";
import { Choice } from "../parts/Choice";
import { ExerciseTree } from "../parts/ExerciseTree";
import { useInSight } from "../parts/focus";
import { Trouble } from "../parts/Report";
import { Waiting } from "../parts/Waiting";
import type { Marking, TreeChoice } from "../python/protocol";
import * as exercise from "../state/exercise";

const { sheet, nodes, marks, shelf, isExplained, chooseTree } = exercise;

const TREES: [string, TreeChoice | "own"][] = [
  ["81 leaves, the handout's shape", { seed: 1, depth: 4, branching: 3 }],
  ["27 leaves", { seed: 1, depth: 3, branching: 3 }],
  ["16 leaves", { seed: 1, depth: 4, branching: 2 }],
  ["9 leaves", { seed: 1, depth: 2, branching: 3 }],
  ["Leaves of my own", "own"],
];
const ORDERS = ["left-to-right", "right-to-left"];

const shapeOf = (tree: TreeChoice | "own") =>
  tree === "own" || "text" in tree ? "own" : `${tree.depth} ${tree.branching}`;

function otherThan(seed: number): number {
  const drawn = 1 + Math.floor(Math.random() * 9998);
  return drawn === seed ? drawn + 1 : drawn;
}

function Settings() {
  const { tree, order } = sheet.value;
  return (
    <div class="fields">
      <Choice
        label="Tree"
        value={TREES.findIndex(([, each]) => shapeOf(each) === shapeOf(tree))}
        options={TREES.map(([title], index) => [index, title])}
        choose={(index) => chooseTree(TREES[index]?.[1] ?? tree)}
      />
      <Choice
        label="Order"
        value={order}
        options={ORDERS.map((each) => [each, each.replaceAll("-", " ")])}
        choose={(order) => exercise.change({ order })}
      />
      {"text" in tree ? (
        <label class="field wide">
          <span>A nested list, or the leaves in a row</span>
          <textarea
            rows={Math.min(6, tree.text.split("\n").length)}
            spellcheck={false}
            value={tree.text}
            onInput={(event) => chooseTree({ text: event.currentTarget.value })}
          />
        </label>
      ) : (
        <>
          <label class="field short">
            <span>Number</span>
            <input
              type="number"
              value={tree.seed}
              onChange={(event) =>
                chooseTree({ ...tree, seed: Math.trunc(+event.currentTarget.value) })
              }
            />
          </label>
          <button type="button" onClick={() => chooseTree({ ...tree, seed: otherThan(tree.seed) })}>
            Random tree
          </button>
        </>
      )}
    </div>
  );
}

function Begun() {
  if (shelf.value.length === 0) return null;
  return (
    <p class="row faint">
      Your answers are kept for:
      {shelf.value.map(({ key, tree, leaves }) => (
        <button key={key} type="button" class="link" onClick={() => chooseTree(tree)}>
          {"text" in tree ? `your own ${leaves} leaves` : `${leaves} leaves, number ${tree.seed}`}
        </button>
      ))}
    </p>
  );
}

function Verdict({ title, marking }: { title: string; marking: Marking }) {
  return (
    <div class={`callout ${marking.mistakes.length ? "bad" : "good"}`}>
      <h3>{title}</h3>
      <p>{isExplained.value ? marking.tally : marking.verdict}</p>
      {exercise.shownMistakes(marking).map(({ hint, explanation }) => (
        <p key={explanation}>{isExplained.value ? explanation : hint}</p>
      ))}
    </div>
  );
}

export function Prune() {
  const { tree } = sheet.value;
  useLayoutEffect(() => void exercise.draw(), [JSON.stringify(tree)]);
  const marked = marks.answer.value;
  const verdicts = useInSight<HTMLDivElement>(marked);
  // Until another tree arrives, a click would go to the answers of the last.
  const isInert = nodes.isPending.value;
  return (
    <div class="sheet">
      <header>
        <h2>The pruning exercise</h2>
        <p>Give each node its minimax value. Then click the leaves that alpha-beta never checks.</p>
      </header>
      <Settings />
      <Begun />
      <div role="status">
        <Trouble task={nodes} />
      </div>
      {!nodes.answer.value && nodes.isPending.value && <Waiting />}
      {nodes.answer.value && (
        <div class="exercise" inert={isInert}>
          <ExerciseTree nodes={nodes.answer.value} />
        </div>
      )}
      <div class="row">
        <button type="button" class="primary" onClick={exercise.mark}>
          Mark my answers
        </button>
        <button type="button" onClick={exercise.clear}>
          Clear
        </button>
        {Object.values(marked ?? {}).some(({ mistakes }) => mistakes.length) && (
          <button
            type="button"
            onClick={() => {
              isExplained.value = !isExplained.value;
            }}
          >
            {isExplained.value ? "Show only a hint" : "Explain every mistake"}
          </button>
        )}
      </div>
      <div class="verdicts" role="status" ref={verdicts}>
        {marks.isPending.value && <Waiting />}
        <Trouble task={marks} />
        {marked && <Verdict title="Values" marking={marked.values} />}
        {marked && <Verdict title="Pruned leaves" marking={marked.pruned} />}
      </div>
    </div>
  );
}
