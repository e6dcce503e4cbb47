import type { Explanation } from "../python/protocol";
import { at, isPlaying, seek, togglePlaying } from "../state/search";
import { useInSight } from "./focus";
import { figure, SearchTree } from "./SearchTree";

/** What each look of a node means, for those that this search has. */
function Key({ explanation: { nodes, steps, wrong_step } }: { explanation: Explanation }) {
  const meanings = {
    current: "This step",
    unseen: "Not reached yet",
    skipped: steps.some(({ skipped }) => skipped.length) && "Cut off",
    wasted: nodes.some(({ is_wasted }) => is_wasted) && "Could have been skipped",
    wrong: wrong_step !== null && "The first fault",
  };
  return (
    <ul class="row key" aria-label="Key">
      {Object.entries(meanings).map(
        ([look, meaning]) =>
          meaning && (
            <li key={look}>
              <div class={`node ${look}`} /> {meaning}
            </li>
          ),
      )}
      {nodes.some(({ hidden }) => hidden) && <li>+N: moves that are not drawn</li>}
    </ul>
  );
}

/** A recorded search, with the buttons that move through it. */
export function Player({ explanation }: { explanation: Explanation }) {
  const { nodes, steps, prunes, given, wrong_node, wrong_step } = explanation;
  const [now, last] = [at.value, steps.length - 1];
  const step = steps[now];
  // Once the user moves through the steps, the tree matters more than the settings above it.
  const box = useInSight<HTMLDivElement>(now > 0);
  if (!step) return <SearchTree explanation={explanation} at={0} />;
  const node = nodes[step.node];
  const truth = now === wrong_step && given ? nodes[wrong_node ?? -1]?.value : undefined;
  const misvalued = truth && `Your search gave ${given} here, but the true value is ${truth}.`;
  return (
    <div class="playback" ref={box}>
      <div class="row player">
        <button type="button" aria-disabled={now === 0} onClick={() => seek(now - 1)}>
          Back
        </button>
        <button type="button" class="primary" onClick={togglePlaying}>
          {isPlaying.value ? "Pause" : "Play"}
        </button>
        <button type="button" aria-disabled={now === last} onClick={() => seek(now + 1)}>
          Forward
        </button>
        <input
          type="range"
          aria-label="Step"
          aria-valuetext={`${now + 1} of ${steps.length}`}
          max={last}
          value={now}
          onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)}
        />
        <span class="faint">
          {now + 1} of {steps.length}
        </span>
        {wrong_step !== null && (
          <button type="button" onClick={() => seek(wrong_step)}>
            First wrong step
          </button>
        )}
      </div>
      <SearchTree explanation={explanation} at={now} />
      <div class="caption" role="status">
        <p>
          <b>{misvalued ?? step.text}</b>{" "}
          {prunes && `α is ${figure(step.alpha)}, and β is ${figure(step.beta)}.`}
        </p>
        {now === wrong_step && <p class="fault">This is the first wrong step.</p>}
        {node && node.state !== node.value && !misvalued && (
          <p class="faint">
            The state is <code>{node.state}</code>, and its true value is {node.value}.
          </p>
        )}
      </div>
      <Key explanation={explanation} />
    </div>
  );
}
