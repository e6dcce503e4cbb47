import type { ErrorReport } from "../python/protocol";
import { step } from "../state/repl";
import type { Task } from "../state/task";
import type { Version } from "../state/versions";
import { Calls, PlaceLink } from "./Calls";
import { useInSight } from "./focus";

/** What follows an error's message: the hint, the calls under way, and the ways on. */
export function Report({ report, version }: { report: ErrorReport; version: Version }) {
  const { place, calls, hint, restarts, expression } = report;
  return (
    <div class="report">
      {hint && (
        <p class="hint">
          {hint.text} <PlaceLink place={hint.place} version={version} />
        </p>
      )}
      {calls.length > 0 ? (
        <Calls calls={calls} version={version} />
      ) : (
        <PlaceLink place={place} version={version} />
      )}
      {expression && (
        <button type="button" onClick={() => step(expression)}>
          Step through it
        </button>
      )}
      {restarts.length > 0 && (
        <details>
          <summary>Restarts</summary>
          <pre>{restarts.join("\n")}</pre>
        </details>
      )}
    </div>
  );
}

/** Why a task has no answer, if it has none. `again` is offered where it may help. */
export function Trouble({ task, again }: { task: Task<unknown>; again?: () => void }) {
  const problem = task.problem.value;
  const box = useInSight<HTMLDivElement>(problem);
  if (!problem) return null;
  const { report, said } = problem.reply;
  return (
    <div class="callout bad trouble" ref={box}>
      <p>{problem.message}</p>
      {task.isStale && <p>That was before your latest changes.</p>}
      {again && (
        <button type="button" class="primary" onClick={again}>
          Try again
        </button>
      )}
      {report && <Report report={report} version={task.work.value?.files ?? {}} />}
      {said && <Said text={said} />}
    </div>
  );
}

export function Said({ text }: { text: string }) {
  return (
    <figure class="said">
      <figcaption>Your program printed:</figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <pre tabIndex={0} ref={(own) => own?.scrollTo(0, own.scrollHeight)}>
        {text}
      </pre>
    </figure>
  );
}
