import { useEffect } from "preact/hooks";
import { Board } from "../parts/Board";
import { Trouble } from "../parts/Report";
import { Waiting } from "../parts/Waiting";
import { perform, queue, withdraw } from "../python/client";
import type { Rating } from "../python/protocol";
import { work } from "../state/files";
import { Task } from "../state/task";

const rating = new Task<Rating>();

function rate(send: typeof perform): void {
  const given = work.value;
  withdraw("rate");
  rating.forget();
  rating.follow(send("rate", { work: given }, "rating your evaluation"), given);
}

function Results({ found }: { found: Rating }) {
  const { loss, stages, ladder, place, remarks, mistakes } = found;
  const worst = Math.max(...ladder.map(([, lost]) => lost));
  const byStage = Object.entries(stages).map(([stage, lost]) => `${stage} ${lost.toFixed(2)}`);
  return (
    <>
      <div class="callout plain" role="status">
        <p class="total">
          <b>{loss.toFixed(2)}</b> discs lost a move, for {rating.work.value?.name} (
          {byStage.join(", ")})
        </p>
        {remarks.map((remark) => (
          <p key={remark}>{remark}</p>
        ))}
        <ol class="ladder" aria-label="Discs lost a move, from the worst to the best">
          {ladder.map(([name, lost], index) => (
            <li key={index} class={index === place ? "own" : ""}>
              <span>{index === place ? "Your othello-eval" : name}</span>
              <span>{lost.toFixed(2)}</span>
              <div style={{ width: `${(100 * lost) / worst}%` }} />
            </li>
          ))}
        </ol>
      </div>
      <div class="mistakes">
        {mistakes.map(({ scene, remarks }, index) => (
          <section key={index} class="callout plain">
            <h3>
              Worst choice {index + 1} <small>({scene.summary})</small>
            </h3>
            <Board scene={scene} />
            {remarks.map((remark) => (
              <p key={remark}>{remark}</p>
            ))}
          </section>
        ))}
      </div>
      <p>
        <a href="#code">Change it</a> and come back, to hear whether it has got better.
      </p>
    </>
  );
}

export function Rate() {
  useEffect(() => {
    if (!rating.isCurrent) rate(queue);
  }, [work.value]);
  const found = rating.answer.value;
  return (
    <div class="sheet medium">
      <header>
        <h2>Rate my evaluation</h2>
        <p>
          Your othello-eval picks a move in each of some stored positions. It is rated by the discs
          that those moves lose against the best, so less is better. No luck is involved.
        </p>
      </header>
      {rating.isPending.value && <Waiting />}
      <div role="status">
        <Trouble task={rating} again={() => rate(perform)} />
      </div>
      {found && rating.isCurrent && <Results found={found} />}
    </div>
  );
}
