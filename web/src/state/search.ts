// A search that has been recorded, and how much of it is shown.

import { effect, signal } from "@preact/signals";
import { ask, perform } from "../python/client";
import type { Explanation, Search, Work } from "../python/protocol";
import { work } from "./files";
import { kept } from "./storage";
import { Task } from "./task";
import { go, view } from "./view";

const STEP_MS = 900;

export const samples = new Task<{ title: string; call: string }[]>();
export const search = new Task<Search>();
export const call = signal("");
const chosenCall = kept("call", "", false);
/** The index of the latest step that is shown. */
export const at = signal(0);
export const isPlaying = signal(false);
/** The work as it was when the search was recorded. */
let recorded: Work | undefined;

const lastStep = () => (search.answer.value?.explanation.steps.length ?? 0) - 1;

function follow(request: Promise<Search>): void {
  recorded = work.value;
  search.forget();
  seek(0);
  search.follow(request);
}

function record(text: string): void {
  call.value = text;
  follow(perform("watch", { work: work.value, call: text }));
}

export function watch(text: string): void {
  chosenCall.value = text;
  record(text);
}

/** Shows a search that the rubric has recorded. */
export function replay(explanation: Explanation): void {
  call.value = explanation.call;
  follow(Promise.resolve({ whose: "Your search", notes: [], explanation }));
  go("watch");
}

export async function resume(): Promise<void> {
  const known = await samples.follow(ask("searches", { work: work.value }));
  if (known && recorded !== work.value) record(chosenCall.value || (known[0]?.call ?? ""));
}

export function seek(step: number): void {
  isPlaying.value = false;
  at.value = Math.max(0, Math.min(step, lastStep()));
}

export function togglePlaying(): void {
  if (!isPlaying.value && at.value === lastStep()) at.value = 0;
  isPlaying.value = !isPlaying.value;
}

// Playing stops at the first wrong step, as well as at the end.
effect(() => {
  if (!isPlaying.value || view.value !== "watch") return;
  const timer = setInterval(() => {
    const next = at.value + 1;
    if (next >= lastStep() || next === search.answer.value?.explanation.wrong_step) seek(next);
    else at.value = next;
  }, STEP_MS);
  return () => clearInterval(timer);
});
