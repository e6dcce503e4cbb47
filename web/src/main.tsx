import { render } from "preact";
import { App } from "./App";
import { phase, start, stop } from "./python/client";
import { isolate, keepForOffline } from "./python/isolation";
import { fileName, fileText } from "./state/files";
import { refresh, run } from "./state/repl";
import { saveFile } from "./state/transfer";
import "./styles/base.css";
import "./styles/code.css";
import "./styles/repl.css";
import "./styles/marks.css";
import "./styles/trees.css";
import "./styles/boards.css";

const SHORTCUTS: Record<string, () => unknown> = {
  Enter: () => run(),
  ".": stop,
  s: () => saveFile(fileName.value, fileText.value),
};

addEventListener("keydown", (event) => {
  const action = (event.ctrlKey || event.metaKey) && SHORTCUTS[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});

const isolating = isolate().then(start);
// A page that is about to reload would only flicker, unless that takes a while.
await Promise.race([isolating, new Promise((show) => setTimeout(show, 400))]);
render(<App />, document.body);
refresh();
phase.subscribe((now) => now === "ready" && keepForOffline());
