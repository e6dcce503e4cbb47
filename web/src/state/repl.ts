// Running the file and what is typed at the prompt.

import { computed, signal } from "@preact/signals";
import { askQuietly, giveLine, isReading, listen, perform, queue, Stopped } from "../python/client";
import { LONGEST_LINE } from "../python/mailbox";
import type { Pause, Place, Standing } from "../python/protocol";
import { choose, exists, isUntouched, solutions, work } from "./files";
import { notice } from "./notices";
import { kept } from "./storage";
import { append } from "./transcript";
import { changedSince, placeNow, type Version } from "./versions";
import { go } from "./view";

const MOST_HISTORY = 200;

export const history = kept<string[]>("history", []);
export const standing = signal<Standing | undefined>(undefined);
export const pause = signal<Pause | undefined>(undefined);
/** What the editor points at. */
export const mark = signal<{ place: Place; look: "error" | "here" } | undefined>(undefined);
/** Each file that the REPL has loaded, as it was then. */
export const loaded = signal<Version>({});

/** Why the REPL's answers are not those of the files as they stand, if they are not. */
export const staleness = computed(() => {
  const [{ name }, [changed]] = [work.value, changedSince(loaded.value)];
  if (!Object.hasOwn(loaded.value, name) && !isUntouched(name)) return `${name} has not been run`;
  return changed ? `${changed} has changed since it was run` : "";
});

export function pointAt(place: Place | null, version: Version, look: "error" | "here"): void {
  const now = place && placeNow(place, version);
  mark.value = now ? { place: now, look } : undefined;
}

async function settle(answer: Promise<Standing>): Promise<void> {
  try {
    standing.value = await answer;
  } catch (error) {
    if (!(error instanceof Stopped)) notice.value = (error as Error).message;
    else if (error.reply.answer) standing.value = error.reply.answer as Standing;
    else refresh();
  }
  if (!standing.value?.isAtBreakpoint && !isReading.value) resume();
}

function resume(): void {
  if (pause.value && mark.value?.look === "here") mark.value = undefined;
  pause.value = undefined;
}

export function refresh(): void {
  settle(askQuietly("standing", { work: work.value }));
}

function restart(answer: Promise<Standing>): void {
  go("code");
  resume();
  mark.value = undefined;
  settle(answer);
}

/** Ends any program, and starts afresh with all that the file does or only what it defines. */
export function run(how: "run" | "define" = "run"): void {
  restart(perform(how, { work: work.value }, `running ${work.value.name}`));
}

const abridged = (text: string) => text.replace(/\s+/g, " ").replace(/^(.{40}).+/u, "$1…");

export function enter(text: string): void {
  if (text.length > LONGEST_LINE) {
    notice.value = `One entry may have ${LONGEST_LINE.toLocaleString("en")} characters.`;
  } else if (isReading.value) {
    append({ type: "typed", prompt: "", text });
    giveLine(`${text}\n`);
  } else if (text.trim()) {
    if (!pause.value) mark.value = undefined;
    history.value = [...history.value.filter((old) => old !== text), text].slice(-MOST_HISTORY);
    const answer = queue("evaluate", { work: work.value, text }, `evaluating ${abridged(text)}`);
    // Python may have been stopped before it could show the entry.
    answer.catch((error) => error.reply.stopped && remark(`;Stopped: ${text}`));
    settle(answer);
  }
}

const remark = (text: string) => append({ type: "text", look: "note", text: `${text}\n` });

/**
 * Goes back to the file that a result was for, with the usual rule on our solutions: an example
 * borrows those that it needs by name, and no other may answer in the student's place.
 */
export function returnTo(name: string): boolean {
  if (!exists(name)) notice.value = `That was for ${name}, which is no longer here.`;
  else if (work.value.name !== name) choose(name);
  if (exists(name)) solutions.value = "auto";
  return exists(name);
}

export function runExample(example: string, name: string): void {
  if (!returnTo(name)) return;
  restart(perform("define", { work: work.value, example }, `running ${abridged(example)}`));
}

/** The line break keeps a comment at the end from hiding the bracket. */
export function step(expression: string): void {
  enter(`(step ${expression}${expression.includes(";") ? "\n" : ""})`);
}

listen((event, given) => {
  switch (event.type) {
    case "fresh":
      loaded.value = {};
      return append(event);
    case "loaded": {
      const text = given?.files[event.file];
      if (text !== undefined) loaded.value = { ...loaded.value, [event.file]: text };
      return;
    }
    case "typed":
      append(event);
      if (staleness.value && !pause.value) remark(`;${staleness.value}.`);
      return;
    case "text":
    case "picture":
      return append(event);
    case "error":
      append(event, loaded.value);
      return pointAt(event.place, loaded.value, "error");
    case "pause":
      pause.value = event;
      return pointAt(event.place, loaded.value, "here");
    case "resumed":
      return resume();
    case "restarted":
      loaded.value = {};
      notice.value = `${event.cause}. It has been restarted. Your files are safe: Run loads one again.`;
      return refresh();
  }
});
