import { downloaded, failure, phase, start } from "../python/client";
import { notice } from "../state/notices";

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
      <div role="alert">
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
