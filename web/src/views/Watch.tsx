import { useEffect } from "preact/hooks";
import { Choice } from "../parts/Choice";
import { useInSight } from "../parts/focus";
import { Player } from "../parts/Player";
import { Trouble } from "../parts/Report";
import { Waiting } from "../parts/Waiting";
import type { Search } from "../python/protocol";
import { work } from "../state/files";
import { runExample } from "../state/repl";
import { call, resume, samples, search, watch } from "../state/search";

function Settings() {
  const options = (samples.answer.value ?? []).map((each) => [each.call, each.title] as const);
  const isOwn = !options.some(([text]) => text === call.value);
  return (
    <form
      class="fields"
      onSubmit={(event) => {
        event.preventDefault();
        watch(call.value);
      }}
    >
      <Choice
        label="Search"
        value={call.value}
        options={isOwn ? [...options, [call.value, "A call of my own"]] : options}
        choose={watch}
      />
      <label class="field wide">
        <span>The call</span>
        <textarea
          rows={Math.min(4, call.value.split("\n").length)}
          value={call.value}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey || event.ctrlKey || event.metaKey) return;
            event.preventDefault();
            watch(call.value);
          }}
          spellcheck={false}
          autocapitalize="off"
          onInput={({ currentTarget }) => {
            call.value = currentTarget.value;
          }}
        />
      </label>
      <button type="submit">Watch</button>
    </form>
  );
}

function Verdict({ found: { notes, preamble, explanation } }: { found: Search }) {
  const { kind, verdict, cause, summary, remarks, result } = explanation;
  const [example, itsFault] = explanation.example;
  const name = search.work.value?.name ?? "";
  return (
    <div class="callout plain">
      <p>{verdict}</p>
      {kind && (
        <p>
          It gave: <code>{result}</code>
        </p>
      )}
      {cause && <p>{cause}</p>}
      <p>{[summary, ...remarks, ...notes].join("\n")}</p>
      {example && (
        <div class="example">
          <p>A smaller call that fails in the same way:</p>
          <pre>{example}</pre>
          <p>{itsFault}</p>
          <button type="button" onClick={() => runExample(preamble + example, name)}>
            Run this example
          </button>
        </div>
      )}
    </div>
  );
}

function Headline({ found: { whose, explanation } }: { found: Search }) {
  const box = useInSight<HTMLHeadingElement>(explanation);
  const look = search.isStale ? "" : explanation.kind ? "bad" : "good";
  return (
    <h3 class={`callout headline ${look}`} ref={box}>
      {whose} {explanation.kind ? "goes wrong" : "is right"} on this call
      <small>
        {" "}
        ({search.work.value?.name}
        {search.isStale && ", before your latest changes"})
      </small>
    </h3>
  );
}

export function Watch() {
  useEffect(() => void resume(), [work.value]);
  const found = search.answer.value;
  const isWaiting = samples.isPending.value || search.isPending.value;
  return (
    <div class="sheet">
      <header>
        <h2>Watch my search</h2>
        <p>
          Your search runs on a small game, and is played back step by step. The values, α and β are
          what the leaves seen so far imply.
        </p>
      </header>
      <Settings />
      {isWaiting && !found && <Waiting />}
      <div role="status">
        <Trouble task={samples} again={resume} />
        <Trouble task={search} />
        {found && <Headline found={found} />}
      </div>
      {found && <Player explanation={found.explanation} />}
      {found && <Verdict found={found} />}
    </div>
  );
}
