// Running the file and what is typed at the prompt.

import { signal } from "@preact/signals";
import { ask, giveLine, isReading, listen, perform, Stopped, stop } from "../python/client";
import { LONGEST_LINE } from "../python/mailbox";
import type { Pause, Place, Standing } from "../python/protocol";
import { files, solutions, work } from "./files";
import { notice } from "./notices";
import { kept } from "./storage";
import { append } from "./transcript";
import { go } from "./view";

const MOST_HISTORY = 200;

export const history = kept<string[]>("history", []);
export const standing = signal<Standing | undefined>(undefined);
export const pause = signal<Pause | undefined>(undefined);
/** What the editor points at. */
export const mark = signal<{ place: Place; look: "error" | "here" } | undefined>(undefined);
/** The files as they were when last run, to which Python's places refer. */
let running: Record<string, string> = {};
let unfinished = 0;

export function pointAt(place: Place | null, look: "error" | "here"): void {
  const text = place && files.value[place.file];
  const isCurrent = place && text !== undefined && text === running[place.file];
  mark.value = isCurrent ? { place, look } : undefined;
}

async function settle(answer: Promise<Standing>): Promise<boolean> {
  try {
    standing.value = await answer;
    return true;
  } catch (error) {
    if (!(error instanceof Stopped)) notice.value = (error as Error).message;
    return false;
  } finally {
    if (!standing.value?.isAtBreakpoint && !isReading.value) resume();
  }
}

function resume(): void {
  if (pause.value && mark.value?.look === "here") mark.value = undefined;
  pause.value = undefined;
}

function start(answer: Promise<Standing>): Promise<boolean> {
  unfinished++;
  return settle(answer).finally(() => unfinished--);
}

export function refresh(): void {
  settle(ask("standing", { work: work.value }));
}

/** Ends any program, and starts afresh with all that the file does or only what it defines. */
export function run(how: "run" | "define" = "run", using = work.value): Promise<boolean> {
  if (unfinished) stop();
  go("code");
  resume();
  mark.value = undefined;
  running = files.value;
  return start(perform(how, { work: using }));
}

export function enter(text: string): void {
  if (text.length > LONGEST_LINE) {
    notice.value = `One entry may have ${LONGEST_LINE.toLocaleString("en")} characters.`;
  } else if (isReading.value) {
    append({ type: "typed", prompt: "", text });
    giveLine(`${text}\n`);
  } else if (text.trim()) {
    if (!pause.value) mark.value = undefined;
    history.value = [...history.value.filter((old) => old !== text), text].slice(-MOST_HISTORY);
    start(perform("evaluate", { work: work.value, text }));
  }
}

/** Our solutions stay off, as they are for marking, or they could answer in the student's place. */
export function runMarkedExample(text: string): void {
  if (solutions.value === "on") solutions.value = "auto";
  runExample(text, { ...work.value, solutions: "off" });
}

export async function runExample(text: string, using = work.value): Promise<void> {
  if (await run("define", using)) enter(text);
}

/** The line break keeps a comment at the end from hiding the bracket. */
export function step(expression: string): void {
  enter(`(step ${expression}${expression.includes(";") ? "\n" : ""})`);
}

listen((event) => {
  switch (event.type) {
    case "text":
    case "picture":
    case "typed":
    case "heading":
      return append(event);
    case "error":
      append(event);
      return pointAt(event.place, "error");
    case "pause":
      pause.value = event;
      return pointAt(event.place, "here");
    case "resumed":
      return resume();
    case "restarted":
      notice.value = `${event.cause}. It has been restarted. Your files are safe: Run loads one again.`;
      return refresh();
  }
});
