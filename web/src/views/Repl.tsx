import { useLayoutEffect, useRef } from "preact/hooks";
import { Prompt } from "../editor/Prompt";
import { Calls, PlaceLink } from "../parts/Calls";
import { Debugger } from "../parts/Debugger";
import { SolutionsBar } from "../parts/SolutionsBar";
import { isBusy, isReading } from "../python/client";
import type { Entry, ErrorReport } from "../python/protocol";
import { step } from "../state/repl";
import { clear, entries, isTrimmed } from "../state/transcript";

function Report({ report: { place, calls, hint, restarts, expression } }: { report: ErrorReport }) {
  return (
    <div class="report">
      {hint && (
        <p class="hint">
          {hint.text} <PlaceLink place={hint.place} />
        </p>
      )}
      {calls.length > 0 ? <Calls calls={calls} /> : <PlaceLink place={place} />}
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

function Shown({ entry }: { entry: Entry }) {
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
    case "heading":
      return <p class="run-heading">{entry.text}</p>;
    case "picture":
      return <img src={`data:image/svg+xml,${encodeURIComponent(entry.svg)}`} alt={entry.text} />;
    case "error":
      return <Report report={entry} />;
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
      <Prompt />
      <SolutionsBar />
    </>
  );
}
