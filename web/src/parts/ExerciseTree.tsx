import type { ExerciseNode } from "../python/protocol";
import { change, marks, sheet, shownMistakes } from "../state/exercise";
import { Tree } from "./Tree";

export function ExerciseTree({ nodes }: { nodes: ExerciseNode[] }) {
  const { order, values, struck } = sheet.value;
  const out = struck[order] ?? [];
  const wrong = Object.values(marks.answer.value ?? {})
    .flatMap(shownMistakes)
    .flatMap((mistake) => mistake.nodes);
  const isOut = (at: number): boolean =>
    nodes[at]?.leaf ? out.includes(at) : (nodes[at]?.children.every(isOut) ?? false);
  const toggle = (at: number) =>
    change({
      struck: { ...struck, [order]: isOut(at) ? out.filter((n) => n !== at) : [...out, at] },
    });
  const draw = (at: number) => {
    const { leaf, isMax, name } = nodes[at] as ExerciseNode;
    const look = `${leaf ? "leaf" : isMax ? "max" : "min"} ${wrong.includes(at) ? "wrong" : ""}`;
    return leaf ? (
      <button
        type="button"
        class={`node ${look}`}
        title={`Strike out ${name}, worth ${leaf.value}`}
        aria-pressed={isOut(at)}
        onClick={() => toggle(at)}
      >
        <b>{leaf.value}</b>
        <span class="spoken"> at leaf </span>
        <small>{leaf.number}</small>
      </button>
    ) : (
      <input
        class={`node ${look}`}
        aria-label={name}
        aria-invalid={wrong.includes(at)}
        autocomplete="off"
        value={values[at] ?? ""}
        onInput={({ currentTarget }) =>
          change({ values: { ...values, [at]: currentTarget.value } })
        }
      />
    );
  };
  const lengths = nodes.flatMap(({ leaf }) => leaf?.value.length ?? []);
  const longest = Math.max(2, ...lengths);
  const isInThrees = nodes.every(({ children }) => children.length % 3 === 0);
  const staggers = lengths.length > 40 && longest === 2 && isInThrees;
  const across = staggers ? 14.4 : Math.max(9 * longest + 24, Math.min(72, 1000 / lengths.length));
  return (
    <Tree
      label="The tree"
      nodes={nodes}
      pitch={[across, 64]}
      staggers={staggers}
      focus={wrong[0]}
      landmarks={{ wrong: wrong[0] }}
      edgeLook={(child) => (isOut(child) ? "cut" : "")}
      draw={draw}
    />
  );
}
