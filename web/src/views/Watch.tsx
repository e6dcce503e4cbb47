import { useEffect } from "preact/hooks";
import { Choice } from "../parts/Choice";
import { Player } from "../parts/Player";
import { Waiting } from "../parts/Waiting";
import type { Search } from "../python/protocol";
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
        <input
          value={call.value}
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

function Verdict({ search: { whose, notes, explanation } }: { search: Search }) {
  const { kind, verdict, cause, summary, remarks, result } = explanation;
  const [example, itsFault] = explanation.example;
  return (
    <div class={`callout ${kind ? "bad" : "good"}`}>
      <h3>
        {whose} {kind ? "goes wrong" : "is right"} on this call
      </h3>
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
          <button type="button" onClick={() => runExample(example)}>
            Run this example
          </button>
        </div>
      )}
    </div>
  );
}

export function Watch() {
  useEffect(() => void resume(), []);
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
      {isWaiting && <Waiting />}
      {found && <Player explanation={found.explanation} />}
      <div role="status">
        {search.problem.value && <p class="callout bad">{search.problem.value}</p>}
        {found && <Verdict search={found} />}
      </div>
    </div>
  );
}
