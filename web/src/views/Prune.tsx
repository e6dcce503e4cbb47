import { useEffect } from "preact/hooks";
import { Choice } from "../parts/Choice";
import { ExerciseTree } from "../parts/ExerciseTree";
import { Waiting } from "../parts/Waiting";
import { ask } from "../python/client";
import type { Marking, TreeChoice } from "../python/protocol";
import * as exercise from "../state/exercise";

const { sheet, nodes, marks, isExplained, startOver } = exercise;

const TREES: [string, TreeChoice][] = [
  ["81 leaves, the handout's shape", { seed: 1, depth: 4, branching: 3 }],
  ["27 leaves", { seed: 1, depth: 3, branching: 3 }],
  ["16 leaves", { seed: 1, depth: 4, branching: 2 }],
  ["9 leaves", { seed: 1, depth: 2, branching: 3 }],
  ["Leaves of my own", { text: "((3 12 8) (2 4 6) (14 5 2))" }],
];
const ORDERS = ["left-to-right", "right-to-left"];

const shapeOf = (tree: TreeChoice) => ("text" in tree ? "own" : `${tree.depth} ${tree.branching}`);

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
        choose={(index) => startOver(TREES[index]?.[1] ?? tree)}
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
          <input
            value={tree.text}
            onChange={(event) => startOver({ text: event.currentTarget.value })}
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
                startOver({ ...tree, seed: Math.trunc(+event.currentTarget.value) })
              }
            />
          </label>
          <button type="button" onClick={() => startOver({ ...tree, seed: otherThan(tree.seed) })}>
            Random tree
          </button>
        </>
      )}
    </div>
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
  useEffect(() => {
    nodes.forget();
    nodes.follow(ask("exercise", { tree }));
  }, [JSON.stringify(tree)]);
  const marked = marks.answer.value;
  const problem = nodes.problem.value || marks.problem.value;
  return (
    <div class="sheet">
      <header>
        <h2>The pruning exercise</h2>
        <p>Give each node its minimax value. Then click the leaves that alpha-beta never checks.</p>
      </header>
      <Settings />
      {nodes.isPending.value && <Waiting />}
      {nodes.answer.value && <ExerciseTree nodes={nodes.answer.value} />}
      <div class="row">
        <button type="button" class="primary" onClick={exercise.mark}>
          Mark my answers
        </button>
        <button type="button" onClick={() => startOver(tree)}>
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
      <div class="verdicts" role="status">
        {marks.isPending.value && <Waiting />}
        {problem && <p class="callout bad">{problem}</p>}
        {marked && <Verdict title="Values" marking={marked.values} />}
        {marked && <Verdict title="Pruned leaves" marking={marked.pruned} />}
      </div>
    </div>
  );
}
