import type { Explanation, SearchNode, SearchStep } from "../python/protocol";
import { windowWidth } from "../state/view";
import { Tree } from "./Tree";

const LONGEST_STATE = 11;

export const figure = (text: string) => text.replace(/\+?inf(\.0)?/, "∞").replace("-", "−");

/** What the search knows of a node's worth after a step there. */
function worth({ value, is_bound }: SearchStep, { player }: SearchNode): string {
  if (!is_bound) return figure(value);
  return value.includes("inf") ? "" : `${player === "MAX" ? "≥" : "≤"}${figure(value)}`;
}

/** The tree as it stands after the step `at`. */
export function SearchTree({ explanation, at }: { explanation: Explanation; at: number }) {
  const { nodes, steps, prunes, wrong_node, wrong_step, given } = explanation;
  const past = steps.slice(0, at + 1);
  const latest = new Map(past.map((step) => [step.node, step]));
  const skipped = new Set(past.flatMap((step) => step.skipped));
  const now = steps[at];
  const isOver = at >= steps.length - 1;
  const isCut = (index: number | null): boolean =>
    index !== null && (skipped.has(index) || isCut(nodes[index]?.parent ?? null));
  const isActive = (index: number): boolean =>
    index === now?.node || (nodes[index]?.children.some(isActive) ?? false);
  const wrongHere = wrong_step === null ? undefined : steps[wrong_step]?.node;
  const isWrong = (index: number) =>
    at >= (wrong_step ?? steps.length - 1) && (index === wrong_node || index === wrongHere);
  const showsStates =
    nodes.every(({ state }) => state.length <= LONGEST_STATE) &&
    nodes.some(({ state, value }) => state !== value);

  const draw = (index: number) => {
    const node = nodes[index] as SearchNode;
    const step = latest.get(index);
    const looks = {
      [node.is_leaf ? "leaf" : node.player.toLowerCase()]: true,
      unseen: !step,
      skipped: isCut(index),
      wasted: step && node.is_wasted,
      current: index === now?.node,
      wrong: isWrong(index),
    };
    const known = step ? worth(step, node) : node.is_leaf ? figure(node.value) : "";
    const isMisvalued = given && index === wrong_node && isWrong(index);
    return (
      <>
        <div
          class={["node", ...Object.keys(looks).filter((look) => looks[look])].join(" ")}
          title={node.state}
        >
          {isMisvalued ? (
            <>
              <del>{figure(given)}</del> {figure(node.value)}
            </>
          ) : (
            known
          )}
        </div>
        {(showsStates || node.hidden > 0) && (
          <small class="under">
            {showsStates && node.state} {node.hidden > 0 && `+${node.hidden}`}
          </small>
        )}
        {prunes && now && index === now.node && (
          <small class="window">
            α {figure(now.alpha)} β {figure(now.beta)}
          </small>
        )}
      </>
    );
  };
  const edgeLook = (child: number) => {
    if (isCut(child)) return "cut";
    if (isOver ? nodes[child]?.is_on_line : isActive(child)) return "active";
    return latest.has(child) ? "" : "unseen";
  };
  const lengths = nodes.map(
    (node) => (showsStates ? node.state : node.value).length + (node.hidden ? 2 : 0),
  );
  const leaves = nodes.filter(({ children }) => children.length === 0).length;
  const fitting = Math.min(96, (windowWidth.value - 120) / leaves);
  return (
    <Tree
      label="The search's tree"
      nodes={nodes.map(({ children, player }) => ({ children, isMax: player === "MAX" }))}
      pitch={[Math.max(44, fitting, 8 * Math.max(...lengths) + 16), 76]}
      focus={given && at === wrong_step ? (wrong_node ?? now?.node) : now?.node}
      landmarks={{ current: now?.node, wrong: wrong_node }}
      edgeLook={edgeLook}
      draw={draw}
    />
  );
}
