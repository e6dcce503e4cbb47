import { render } from "preact";
import { App } from "./App";
import { keepFocus } from "./parts/focus";
import { phase, start, stop } from "./python/client";
import { isolate, keepForOffline } from "./python/isolation";
import { refresh, run } from "./state/repl";
import { save } from "./state/transfer";
import "./styles/base.css";
import "./styles/code.css";
import "./styles/repl.css";
import "./styles/marks.css";
import "./styles/trees.css";
import "./styles/boards.css";
import "./styles/rating.css";

const SHORTCUTS: Record<string, () => unknown> = {
  Enter: () => run(),
  ".": () => stop(),
  s: save,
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
keepFocus();
refresh();
phase.subscribe((now) => now === "ready" && keepForOffline());
