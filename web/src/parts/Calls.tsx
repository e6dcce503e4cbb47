import type { Call, Place } from "../python/protocol";
import { files } from "../state/files";
import { pointAt } from "../state/repl";

export function PlaceLink({ place }: { place: Place | null }) {
  if (!place || !Object.hasOwn(files.value, place.file)) return null;
  return (
    <button type="button" class="link" onClick={() => pointAt(place, "here")}>
      {place.file}, line {place.line}
    </button>
  );
}

/** The calls that were under way, innermost first, with their variables. */
export function Calls({ calls }: { calls: Call[] }) {
  return (
    <ol class="calls">
      {calls.map((call, index) => (
        <li key={index}>
          <p>
            <code>{call.title}</code>
            <PlaceLink place={call.place} />
          </p>
          {call.variables.length > 0 && (
            <dl>
              {call.variables.map(({ name, text }) => (
                <div key={name}>
                  <dt>{name}</dt>
                  <dd>{text}</dd>
                </div>
              ))}
            </dl>
          )}
          {call.folded > 0 && <p class="faint">… and {call.folded.toLocaleString("en")} more</p>}
        </li>
      ))}
    </ol>
  );
}
