import { useLayoutEffect, useRef } from "preact/hooks";
import { Prompt } from "../editor/Prompt";
import { Debugger } from "../parts/Debugger";
import { Report } from "../parts/Report";
import { SolutionsBar } from "../parts/SolutionsBar";
import { isBusy, isReading } from "../python/client";
import type { Entry } from "../python/protocol";
import { choose, fileName, isUntouched, starters } from "../state/files";
import { run, staleness } from "../state/repl";
import { clear, entries, isTrimmed } from "../state/transcript";
import type { Version } from "../state/versions";

const HOMEWORK = "homework.scm";

/** Leads from the handout's example to the starter, until that has been begun. */
function Offer() {
  const isDue = Object.hasOwn(starters, HOMEWORK) && isUntouched(HOMEWORK);
  if (!isDue || fileName.value === HOMEWORK || !isUntouched(fileName.value)) return null;
  return (
    <p class="aside offer">
      <span>This is only an example.</span>
      <button type="button" onClick={() => choose(HOMEWORK)}>
        Start the homework
      </button>
    </p>
  );
}

function Shown({ entry }: { entry: Entry & { version: Version } }) {
  switch (entry.type) {
    case "text":
      return <span class={`said-${entry.look}`}>{entry.text}</span>;
    case "typed":
      return (
        <span class={entry.prompt ? "typed" : "replied"}>
          <span class="prompt-sign">{entry.prompt}</span>
          {`${entry.text}\n`}
        </span>
      );
    case "fresh":
      return <p class="run-heading">{entry.text}</p>;
    case "picture":
      return <img src={`data:image/svg+xml,${encodeURIComponent(entry.svg)}`} alt={entry.text} />;
    case "error":
      return <Report report={entry} version={entry.version} />;
  }
}

/** Where to scroll to: the end, unless a long report would then push its own error out of sight. */
function endOf(log: HTMLElement): number {
  const error = log.querySelector<HTMLElement>(".said-error:has(+ .report:last-child)");
  return error ? error.offsetTop - 8 : log.scrollHeight;
}

export function Repl() {
  const log = useRef<HTMLDivElement>(null);
  const showEnd = () => log.current?.scrollTo(0, endOf(log.current));
  useLayoutEffect(showEnd, [entries.value]);
  useLayoutEffect(() => {
    if (log.current) new ResizeObserver(showEnd).observe(log.current);
  }, []);
  return (
    <>
      <div class="bar">
        <h2 class={isBusy.value && !isReading.value ? "working" : ""}>REPL</h2>
        <button type="button" class="quiet" onClick={clear}>
          Clear
        </button>
      </div>
      <Offer />
      <div
        class="log"
        role="log"
        aria-label="Output"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        tabIndex={0}
        ref={log}
        onLoadCapture={showEnd}
      >
        {entries.value.length === 0 && (
          <p class="empty">
            Press <b>Run</b> to load your file, or type an expression below. <code>(help)</code>{" "}
            lists what there is.
          </p>
        )}
        {isTrimmed.value && <p class="run-heading">Earlier output has been dropped</p>}
        {entries.value.map((entry) => (
          <Shown key={entry.id} entry={entry} />
        ))}
      </div>
      <Debugger />
      {staleness.value && entries.value.length > 0 && (
        <p class="aside stale">
          <span>{staleness.value}.</span>
          <button type="button" onClick={() => run()}>
            Run it
          </button>
        </p>
      )}
      <Prompt />
      <SolutionsBar />
    </>
  );
}
