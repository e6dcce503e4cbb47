import { Editor } from "./editor/Editor";
import { FileBar, FileNotes } from "./parts/FileBar";
import { Activity, Progress } from "./parts/Progress";
import { isBusy, isIdle, stop } from "./python/client";
import { site } from "./site";
import { run } from "./state/repl";
import { hasEditor, VIEWS, view } from "./state/view";
import { Check } from "./views/Check";
import { Play } from "./views/Play";
import { Prune } from "./views/Prune";
import { Rate } from "./views/Rate";
import { Repl } from "./views/Repl";
import { Watch } from "./views/Watch";

export function App() {
  const now = view.value;
  return (
    <>
      <header class="top" data-idle={isIdle.value}>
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
        <Activity />
        <div class="row">
          <button
            type="button"
            class="stop"
            aria-disabled={!isBusy.value}
            title="Ctrl+."
            onClick={() => stop()}
          >
            Stop
          </button>
          <button type="button" class="primary" title="Ctrl+Enter" onClick={() => run()}>
            Run
          </button>
        </div>
      </header>
      <Progress />
      <main class={`showing-${now}`} tabIndex={-1}>
        <div class="panes" hidden={!hasEditor.value}>
          <section class="pane file" aria-label="Editor" tabIndex={-1}>
            <FileBar />
            <Editor />
            <FileNotes />
          </section>
          <section class="pane" aria-label="REPL" tabIndex={-1} hidden={now !== "code"}>
            <Repl />
          </section>
          <section class="pane" aria-label="Marks" tabIndex={-1} hidden={now !== "check"}>
            <Check />
          </section>
        </div>
        {now === "watch" && <Watch />}
        {now === "rate" && <Rate />}
        {now === "prune" && <Prune />}
        {now === "play" && <Play />}
      </main>
    </>
  );
}
