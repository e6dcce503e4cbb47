// What the browser keeps. Each entry is {"version": 1, "value": ...}. A later format must go on
// reading this one.

import { signal } from "@preact/signals";
import { notice } from "./notices";

const VERSION = 1;
// Courses on one host share its storage, so each keeps to the name of its folder.
const PREFIX = `schemely:${new URL(".", location.href).pathname}:`;

/** The value, unless there is none or it is in a format that this page does not know. */
export function recall<Value>(key: string): Value | undefined {
  try {
    const entry = JSON.parse(localStorage.getItem(PREFIX + key) ?? "{}");
    return entry.version === VERSION ? entry.value : undefined;
  } catch {
    return undefined;
  }
}

export function keep(key: string, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify({ version: VERSION, value }));
  } catch {
    notice.value = "This browser is not keeping your work. Save your file before you leave.";
  }
}

let hasAsked = false;

/** Asks the browser not to clear the work when it wants room. It may refuse, as Safari does. */
export function askToPersist(): void {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}

export function keys(): string[] {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return own.map((key) => key.slice(PREFIX.length)).sort();
  } catch {
    return [];
  }
}

export function onChangeElsewhere(listener: (key: string) => void): void {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length));
  });
}

/** A value that outlives the page. If it is `shared`, all tabs follow it. */
export function kept<Value>(key: string, initial: Value, shared = true) {
  const own = signal(recall<Value>(key) ?? initial);
  onChangeElsewhere((changed) => {
    if (shared && changed === key) own.value = recall<Value>(key) ?? initial;
  });
  return {
    get value() {
      return own.value;
    },
    set value(value: Value) {
      keep(key, value);
      own.value = value;
    },
  };
}
