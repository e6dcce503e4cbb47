import { signal } from "@preact/signals";
import { Trouble } from "../parts/Report";
import { listen, perform } from "../python/client";
import type { Check as CheckMark, Failure, Marks, Problem } from "../python/protocol";
import { work } from "../state/files";
import { runExample } from "../state/repl";
import { watchExample } from "../state/search";
import { Task } from "../state/task";

const marking = new Task<Marks>();
const names = signal<string[]>([]);
const finished = signal<Problem[]>([]);

listen((event) => {
  if (event.type === "marking") [names.value, finished.value] = [event.names, []];
  if (event.type === "marked") finished.value = [...finished.value, event.problem];
});

function check(): void {
  if (marking.isPending.value && marking.isCurrent) return;
  const given = work.value;
  [names.value, finished.value] = [[], []];
  marking.forget();
  marking.follow(perform("check", { work: given }, `checking ${given.name}`), given);
}

function Fault({ failure }: { failure: Failure }) {
  const { example, expected, actual, reason, cause, isSearch } = failure;
  const name = marking.work.value?.name ?? "";
  return (
    <div class="failure">
      {reason && <p>{reason}</p>}
      {cause && <p>{cause}</p>}
      <pre>{example}</pre>
      <dl>
        <dt>Expected</dt>
        <dd>{expected}</dd>
        <dt>Got</dt>
        <dd>{actual}</dd>
      </dl>
      <div class="row">
        <button type="button" onClick={() => runExample(example, name)}>
          Run this example
        </button>
        {isSearch && (
          <button type="button" onClick={() => watchExample(example, name)}>
            Watch it
          </button>
        )}
      </div>
    </div>
  );
}

function Line({ check: { title, points, isFull, failure } }: { check: CheckMark }) {
  return (
    <li>
      <p class="marked">
        <Sign isRight={isFull} />
        <span>{title}</span>
        <span class="points">{points}</span>
      </p>
      {failure && <Fault failure={failure} />}
    </li>
  );
}

function Sign({ isRight }: { isRight: boolean }) {
  return (
    <span
      class={isRight ? "tick" : "cross"}
      role="img"
      aria-label={isRight ? "Passed" : "Failed"}
    />
  );
}

function Marked({ problem, isOpen }: { problem: Problem; isOpen: boolean }) {
  const { name, points, isFull, isAttempted, checks } = problem;
  const isBegun = isAttempted || isFull;
  return (
    <details class="problem" open={isOpen}>
      <summary class="marked">
        {isBegun ? <Sign isRight={isFull} /> : <span class="unbegun" />}
        <code>{name}</code>
        {!isBegun && <span class="faint">Not written yet</span>}
        <span class="points">{points}</span>
      </summary>
      <ul>
        {checks.map((each) => (
          <Line key={each.title} check={each} />
        ))}
      </ul>
    </details>
  );
}

/** Each problem's marks as they come. The first that was attempted and has a fault is open. */
function Problems() {
  const done = finished.value;
  const open = done.find(({ isAttempted, isFull }) => isAttempted && !isFull);
  const isDone = (name: string) => done.some((problem) => problem.name === name);
  const toCome = marking.isPending.value ? names.value.filter((name) => !isDone(name)) : [];
  return (
    <>
      {done.map((problem) => (
        <Marked key={problem.name} problem={problem} isOpen={problem === open} />
      ))}
      {toCome.map((name, index) => (
        <p key={name} class="problem to-come marked">
          <span class="unbegun" />
          <code class={index === 0 ? "working" : ""}>{name}</code>
        </p>
      ))}
    </>
  );
}

export function Check() {
  const [marks, isPending] = [marking.answer.value, marking.isPending.value];
  const name = marking.work.value?.name;
  const done = finished.value;
  const written = done.filter(({ isAttempted }) => isAttempted);
  return (
    <>
      <div class="bar">
        <h2>Marks</h2>
        <button
          type="button"
          class="primary"
          aria-disabled={isPending && marking.isCurrent}
          onClick={check}
        >
          Check
        </button>
      </div>
      <div class="marks">
        <div role="status">
          {isPending && (
            <p class="total">
              Checking {name}
              {names.value.length > 0 && `: ${done.length} of ${names.value.length} problems`}
            </p>
          )}
          <Trouble task={marking} />
          {marks && (
            <p class="total">
              <b class={marks.isFull && !marking.isStale ? "full" : ""}>{marks.points}</b> for{" "}
              {name}. {written.length} of {done.length} written,{" "}
              {done.filter(({ isFull }) => isFull).length} right.
            </p>
          )}
          {marking.isStale && done.length > 0 && (
            <p class="callout">These marks are from before your latest changes. Check again.</p>
          )}
        </div>
        {marks?.notes.map((note) => (
          <p key={note} class="callout">
            {note}
          </p>
        ))}
        <Problems />
        {!name && (
          <p class="empty">
            Press <b>Check</b> to apply the course's rubric to {work.value.name}. The built-in
            solutions are off for this, and nothing leaves your computer.
          </p>
        )}
      </div>
    </>
  );
}
