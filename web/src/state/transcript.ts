// What the REPL has shown. Only its end is kept, so a program may print for ever.

import { signal } from "@preact/signals";
import type { Entry } from "../python/protocol";
import type { Version } from "./versions";

/** The places in an entry are those of its `version` of the files. */
type Numbered = Entry & { id: number; version: Version };

const MOST_ENTRIES = 400;
const MOST_CHARACTERS = 60_000;
const LONGEST_PIECE = 4000;
const REDRAW_MS = 30;

export const entries = signal<Numbered[]>([]);
export const isTrimmed = signal(false);
const latest: Numbered[] = [];
let count = 0;
let isRedrawDue = false;

export function append(entry: Entry, version: Version = {}): void {
  const last = latest.at(-1);
  const isMore = entry.type === "text" && last?.type === "text" && last.look === entry.look;
  if (isMore && last.text.length < LONGEST_PIECE) {
    latest[latest.length - 1] = { ...last, text: last.text + entry.text };
  } else {
    latest.push({ ...entry, id: count++, version });
  }
  if (!isRedrawDue) setTimeout(show, REDRAW_MS);
  isRedrawDue = true;
}

function show(): void {
  let room = MOST_CHARACTERS;
  const tooOld = latest.findLastIndex((entry, index) => {
    if (room <= 0 || index < latest.length - MOST_ENTRIES) return true;
    room -= "text" in entry ? entry.text.length : 0;
    return false;
  });
  if (latest.splice(0, tooOld + 1).length) isTrimmed.value = true;
  entries.value = [...latest];
  isRedrawDue = false;
}

export function clear(): void {
  latest.length = 0;
  isTrimmed.value = false;
  show();
}
