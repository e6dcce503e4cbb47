import { Editor } from "./editor/Editor";
import { FileBar } from "./parts/FileBar";
import { Progress } from "./parts/Progress";
import { isBusy, stop } from "./python/client";
import { site } from "./site";
import { run } from "./state/repl";
import { VIEWS, view } from "./state/view";
import { Check } from "./views/Check";
import { Play } from "./views/Play";
import { Prune } from "./views/Prune";
import { Repl } from "./views/Repl";
import { Watch } from "./views/Watch";

export function App() {
  const now = view.value;
  const hasEditor = now === "code" || now === "check";
  return (
    <>
      <header class="top">
        <h1>{site.course.title}</h1>
        <nav aria-label="Views">
          {Object.entries(VIEWS).map(([name, title]) => (
            <a
              key={name}
              href={`#${name}`}
              aria-label={title}
              aria-current={name === now && "page"}
            >
              {title.split(" ", 1)}
              <span>{title.replace(/\S+/, "")}</span>
            </a>
          ))}
        </nav>
        <div class="row">
          <button
            type="button"
            class="stop"
            aria-disabled={!isBusy.value}
            title="Ctrl+."
            onClick={stop}
          >
            Stop
          </button>
          <button type="button" class="primary" title="Ctrl+Enter" onClick={() => run()}>
            Run
          </button>
        </div>
      </header>
      <main class={`showing-${now}`}>
        <Progress />
        <div class="panes" hidden={!hasEditor}>
          <section class="pane file" aria-label="Editor">
            <FileBar />
            <Editor />
          </section>
          <section class="pane" aria-label="REPL" hidden={now !== "code"}>
            <Repl />
          </section>
          <section class="pane" aria-label="Marks" hidden={now !== "check"}>
            <Check />
          </section>
        </div>
        {now === "watch" && <Watch />}
        {now === "prune" && <Prune />}
        {now === "play" && <Play />}
      </main>
    </>
  );
}
