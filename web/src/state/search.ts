// A search that has been recorded, and how much of it is shown.

import { effect, signal } from "@preact/signals";
import { perform, queue, withdraw } from "../python/client";
import type { Search } from "../python/protocol";
import { work } from "./files";
import { returnTo } from "./repl";
import { kept } from "./storage";
import { Task } from "./task";
import { go, view } from "./view";

const STEP_MS = 900;

export const samples = new Task<{ title: string; call: string }[]>();
export const search = new Task<Search>();
const chosenCall = kept("call", "", false);
export const call = signal(chosenCall.value);
/** The index of the latest step that is shown. */
export const at = signal(0);
export const isPlaying = signal(false);

const lastStep = () => (search.answer.value?.explanation.steps.length ?? 0) - 1;

function record(send: typeof perform, text: string): void {
  call.value = text;
  withdraw("watch");
  search.forget();
  seek(0);
  search.follow(send("watch", { work: work.value, call: text }, "watching a search"), work.value);
}

export function watch(text: string): void {
  chosenCall.value = text;
  record(perform, text);
}

/** Watches a call from the marks of a file, on that file as it now stands. */
export function watchExample(text: string, name: string): void {
  if (!returnTo(name)) return;
  watch(text);
  go("watch");
}

/** Brings the view up to date with the files. */
export async function resume(): Promise<void> {
  if (!samples.isCurrent) {
    const request = queue("searches", { work: work.value }, "finding your searches");
    if (!(await samples.follow(request, work.value))) return;
  }
  const text = chosenCall.value || samples.answer.value?.[0]?.call;
  if (text && !search.isCurrent) record(queue, text);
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
