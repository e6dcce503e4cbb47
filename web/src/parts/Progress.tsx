import { useEffect, useState } from "preact/hooks";
import {
  downloaded,
  failure,
  heldUp,
  isReading,
  phase,
  running,
  start,
  stop,
} from "../python/client";
import { notice } from "../state/notices";

const MOMENT_MS = 600;

/** The text, once it has stood for a moment. Most requests are over by then. */
function useLasting(text: string): string {
  const [lasting, setLasting] = useState("");
  useEffect(() => {
    const timer = setTimeout(setLasting, text ? MOMENT_MS : 0, text);
    return () => clearTimeout(timer);
  }, [text]);
  return text && lasting;
}

const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Says which program is running. */
export function Activity() {
  const title = useLasting(running.value);
  return (
    <p class="activity" role="status">
      {capitalised(title)}
      {title && isReading.value && ", which waits for you"}
    </p>
  );
}

/** Says what is waiting for that program. */
function HeldUp() {
  const titles = useLasting(heldUp.value.join(", and "));
  if (!titles) return null;
  return (
    <p class="notice held-up">
      <span>
        Scheme is still {running.value}. Next comes {titles}.
      </span>
      <button type="button" onClick={() => stop()}>
        Stop it
      </button>
    </p>
  );
}

/** How far Scheme is from ready, and anything else that the student must be told. */
export function Progress() {
  const isFetching = downloaded.value < 1;
  return (
    <>
      {phase.value === "loading" && (
        <label class="loading">
          {isFetching ? "Fetching Scheme. You can already type." : "Starting Scheme…"}
          <progress value={downloaded.value * 0.9} />
        </label>
      )}
      <div role="alert" class="notices">
        <HeldUp />
        {phase.value === "failed" && (
          <p class="notice">
            <span>{failure.value}. Your files are safe.</span>
            <button type="button" onClick={start}>
              Try again
            </button>
          </p>
        )}
        {notice.value && (
          <p class="notice">
            <span>{notice.value}</span>
            <button
              type="button"
              onClick={() => {
                notice.value = "";
              }}
            >
              Dismiss
            </button>
          </p>
        )}
      </div>
    </>
  );
}
