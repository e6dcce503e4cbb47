import { signal } from "@preact/signals";
import { listen, perform } from "../python/client";
import type { Check as CheckMark, Failure, Marks } from "../python/protocol";
import { fileName, fileText, work } from "../state/files";
import { runMarkedExample } from "../state/repl";
import { replay } from "../state/search";
import { Task } from "../state/task";

const marking = new Task<Marks>();
const checked = signal({ name: "", text: "" });
const finished = signal<string[]>([]);

listen((event) => {
  if (event.type === "marked") finished.value = [...finished.value, event.problem];
});

function check(): void {
  if (marking.isPending.value) return;
  checked.value = { name: fileName.value, text: fileText.value };
  finished.value = [];
  marking.forget();
  marking.follow(perform("check", { work: work.value }));
}

function Fault({ failure }: { failure: Failure }) {
  const { example, expected, actual, reason, cause, explanation } = failure;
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
        <button type="button" onClick={() => runMarkedExample(example)}>
          Run this example
        </button>
        {explanation && (
          <button type="button" onClick={() => replay(explanation)}>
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

function Results({ marks }: { marks: Marks }) {
  const firstFaulty = marks.problems.find(({ isFull }) => !isFull);
  return (
    <>
      {marks.notes.map((note) => (
        <p key={note} class="callout">
          {note}
        </p>
      ))}
      {marks.problems.map((problem) => (
        <details key={problem.name} class="problem" open={problem === firstFaulty}>
          <summary class="marked">
            <Sign isRight={problem.isFull} />
            <code>{problem.name}</code>
            <span class="points">{problem.points}</span>
          </summary>
          <ul>
            {problem.checks.map((each) => (
              <Line key={each.title} check={each} />
            ))}
          </ul>
        </details>
      ))}
    </>
  );
}

export function Check() {
  const marks = marking.answer.value;
  const { name, text } = checked.value;
  const isStale = name === fileName.value && text !== fileText.value;
  return (
    <>
      <div class="bar">
        <h2>Marks</h2>
        <button
          type="button"
          class="primary"
          aria-disabled={marking.isPending.value}
          onClick={check}
        >
          Check
        </button>
      </div>
      <div class="marks">
        <div role="status">
          {marking.isPending.value && (
            <div class="empty">
              <p class="working">Checking</p>
              {finished.value.length > 0 && <p>Done: {finished.value.join(", ")}</p>}
            </div>
          )}
          {marking.problem.value && <p class="callout bad">{marking.problem.value}</p>}
          {marks && (
            <p class="total">
              <b class={marks.isFull ? "full" : ""}>{marks.points}</b> for {name}
              {isStale && ", before your latest changes"}
            </p>
          )}
        </div>
        {marks && <Results marks={marks} />}
        {!marks && !marking.isPending.value && (
          <p class="empty">
            Press <b>Check</b> to apply the course's rubric to {fileName.value}. The built-in
            solutions are off for this, and nothing leaves your computer.
          </p>
        )}
      </div>
    </>
  );
}
