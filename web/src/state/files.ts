// The student's files. Each change is kept at once, and never over a text that this tab has not seen.

import { batch, computed, signal } from "@preact/signals";
import type { Solutions, Work } from "../python/protocol";
import { site } from "../site";
import { notice } from "./notices";
import { keep, kept, keys, onChangeElsewhere, recall } from "./storage";

const FILE = "file:";
export const starters = site.course.starters;
/** What the storage held for each file when this tab last looked. */
const seen = new Map<string, string | undefined>();

function look(name: string): string | undefined {
  seen.set(name, recall<string>(FILE + name));
  return seen.get(name);
}

function everything(): Record<string, string> {
  const names = keys().flatMap((key) => (key.startsWith(FILE) ? [key.slice(FILE.length)] : []));
  const readable = names.map((name) => [name, look(name)]).filter(([, text]) => text !== undefined);
  return { ...starters, ...Object.fromEntries(readable) };
}

export const files = signal(everything());
export const chosen = kept("chosen", "", false);
export const solutions = kept<Solutions>("solutions", "auto", false);
export const fileName = computed(() =>
  Object.hasOwn(files.value, chosen.value) ? chosen.value : (Object.keys(files.value)[0] ?? ""),
);
export const fileText = computed(() => files.value[fileName.value] ?? "");
export const work = computed<Work>(() => ({
  name: fileName.value,
  files: files.value,
  solutions: solutions.value,
}));

function hold(name: string, text: string | undefined): void {
  const { [name]: _, ...others } = files.value;
  const left = text ?? starters[name];
  files.value = left === undefined ? others : { ...files.value, [name]: left };
}

function store(name: string, text: string | undefined): void {
  keep(FILE + name, text);
  look(name);
  hold(name, text);
}

/** A name like the wanted one that ends in .scm, and that no file has. */
function freeName(wanted: string): string {
  const stem = wanted.replace(/(\.(scm|ss|rkt|txt))+$/i, "").replace(/[\p{C}/\\]/gu, "-");
  for (let number = 1; ; number++) {
    const name = `${stem.trim().slice(0, 60) || "untitled"}${number > 1 ? `-${number}` : ""}.scm`;
    if (!Object.hasOwn(files.value, name) && !keys().includes(FILE + name)) return name;
  }
}

export function add(wanted: string, text: string): void {
  batch(() => {
    const name = freeName(wanted);
    store(name, text);
    chosen.value = name;
  });
}

export function edit(text: string): void {
  const name = fileName.value;
  const stored = recall(FILE + name);
  const isUnknownFormat = stored === undefined && keys().includes(FILE + name);
  if (stored === seen.get(name) && !isUnknownFormat) {
    store(name, text);
    return;
  }
  batch(() => {
    add(name, text);
    hold(name, look(name));
  });
  notice.value = `${name} was changed elsewhere, so your version is now ${fileName.value}.`;
}

/** One of the course's own files goes back to how it came. */
export function remove(): void {
  store(fileName.value, undefined);
}

export function rename(wanted: string): void {
  const [name, text] = [fileName.value, fileText.value];
  if (name === wanted || name === `${wanted}.scm`) return;
  batch(() => {
    add(wanted, text);
    // If the browser has refused the copy, the original is all that it has.
    if (seen.get(fileName.value) === text) store(name, undefined);
  });
}

onChangeElsewhere((key) => {
  if (!key.startsWith(FILE)) return;
  const name = key.slice(FILE.length);
  const isOpen = name === fileName.value;
  const isUnsaved = files.value[name] !== (seen.get(name) ?? starters[name]);
  // An open file that has gone, or one that could not be kept, stays until an edit copies it.
  if (isUnsaved || (isOpen && recall(key) === undefined)) {
    if (isOpen) notice.value = `Another tab has changed or removed ${name}. This is your version.`;
    return;
  }
  hold(name, look(name));
  if (isOpen) notice.value = `${name} is being edited in another tab. This tab follows it.`;
});
