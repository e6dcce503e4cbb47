import type { Call, Place } from "../python/protocol";
import { exists } from "../state/files";
import { pointAt } from "../state/repl";
import type { Version } from "../state/versions";
import { go, hasEditor } from "../state/view";

/** A link to a place in one version of a file, which follows the edits made since. */
export function PlaceLink({ place, version }: { place: Place | null; version: Version }) {
  if (!place || !exists(place.file) || !Object.hasOwn(version, place.file)) return null;
  const follow = () => {
    if (!hasEditor.value) go("code");
    pointAt(place, version, "here");
  };
  return (
    <button type="button" class="link" onClick={follow}>
      {place.file}, line {place.line}
    </button>
  );
}

/** The calls that were under way, innermost first, with their variables. */
export function Calls({ calls, version }: { calls: Call[]; version: Version }) {
  return (
    <ol class="calls">
      {calls.map((call, index) => (
        <li key={index}>
          <p>
            <code>{call.title}</code>
            <PlaceLink place={call.place} version={version} />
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
