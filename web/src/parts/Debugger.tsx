import { useRef } from "preact/hooks";
import { isBusy, isReading } from "../python/client";
import { enter, loaded, pause } from "../state/repl";
import { Calls } from "./Calls";

const TITLES: Record<string, string> = {
  step: "Step in",
  next: "Step over",
  finish: "Finish call",
  continue: "Continue",
};

export function Debugger() {
  // The panel stays up between two pauses, so that its buttons keep the focus.
  const last = useRef(pause.value);
  last.current = pause.value ?? (isBusy.value ? last.current : undefined);
  if (!last.current) return null;
  const { pending, calls, moves } = last.current;
  const isWaiting = Boolean(pause.value) && (isReading.value || !isBusy.value);
  const leave = () => enter(isReading.value ? "quit" : "(restart 1)");
  return (
    <section class="debugger" aria-label="Debugger" aria-busy={!isWaiting}>
      <div class="row">
        {Object.entries(moves).map(([move, line]) => (
          <button key={move} type="button" onClick={() => isWaiting && enter(line)}>
            {TITLES[move] ?? move}
          </button>
        ))}
        <button type="button" class="quiet" onClick={() => isWaiting && leave()}>
          Leave
        </button>
      </div>
      <p role="status">
        {pending ? "Next: " : "The program is paused."} <code>{pending}</code>
      </p>
      <Calls calls={calls} version={loaded.value} />
    </section>
  );
}
