// The student's files. Each change is kept at once, and never over a text that this tab has not seen.

import { batch, computed, signal } from "@preact/signals";
import type { Solutions, Work } from "../python/protocol";
import { site } from "../site";
import { notice } from "./notices";
import { askToPersist, keep, kept, keys, onChangeElsewhere, recall } from "./storage";

const FILE = "file:";
const LONGEST_NAME = 80;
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
const chosen = kept("chosen", "", false);
/** A file that a link has led to. It is in the editor, but is not the one to run. */
const visited = signal("");
/** A fingerprint of each file as it was last saved to the disk, or opened from there. */
const onDisk = kept<Record<string, string>>("on-disk", {});
export const solutions = kept<Solutions>("solutions", "auto", false);

export const exists = (name: string) => Object.hasOwn(files.value, name);
const programName = computed(() =>
  exists(chosen.value) ? chosen.value : (Object.keys(files.value)[0] ?? ""),
);
export const fileName = computed(() => (exists(visited.value) ? visited.value : programName.value));
export const fileText = computed(() => files.value[fileName.value] ?? "");
export const work = computed<Work>(() => ({
  name: programName.value,
  files: files.value,
  solutions: solutions.value,
}));
/** The last file that came to stand for another, and so takes over its cursor and its history. */
export const succession = { from: "", to: "" };

/** Puts a file in the editor, and makes it the one to run. */
export function choose(name: string): void {
  batch(() => {
    chosen.value = name;
    visited.value = "";
  });
}

export function visit(name: string): void {
  visited.value = name === programName.value ? "" : name;
}

export const isUntouched = (name: string) => files.value[name] === (starters[name] ?? "");
/** A support file runs from the teacher's own copy, so a change to it would do nothing. */
export const isReadOnly = (name: string) =>
  Object.hasOwn(site.course.folder, `support/${name}`) && isUntouched(name);

const fingerprint = (text: string) => `${text.length} ${hash(text)}`;

function hash(text: string): number {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (Math.imul(sum, 65599) + text.charCodeAt(at)) | 0;
  return sum;
}

export const isUnsaved = (name: string) =>
  !isUntouched(name) && onDisk.value[name] !== fingerprint(files.value[name] ?? "");

export function noteSaved(name: string): void {
  onDisk.value = { ...onDisk.value, [name]: fingerprint(files.value[name] ?? "") };
}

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

/** The name as it is, if `load` could ask for it. Notepad adds .txt unasked. */
function properName(wanted: string): string {
  const plain = wanted.replace(/[\p{C}/\\]/gu, "-").trim();
  const name = plain.replace(/(\.(scm|ss|rkt))\.txt$/i, "$1").slice(-LONGEST_NAME) || "untitled";
  return /.\.\w+$/.test(name) ? name : `${name}.scm`;
}

const isTaken = (name: string) => exists(name) || keys().includes(FILE + name);
const isUnknownFormat = (name: string) =>
  recall(FILE + name) === undefined && keys().includes(FILE + name);

/** The name, or one like it with a number, that no file has. */
function freeName(wanted: string): string {
  for (let number = 1; ; number++) {
    const name = number > 1 ? wanted.replace(/\.\w+$/, `-${number}$&`) : wanted;
    if (!isTaken(name)) return name;
  }
}

export function create(): void {
  const name = freeName("untitled.scm");
  store(name, "");
  choose(name);
}

/** Adds a file under its own name, since others may load it by that. One that it replaces is kept. */
export function receive(wanted: string, text: string): void {
  const proper = properName(wanted);
  const name = isUnknownFormat(proper) ? freeName(proper) : proper;
  const remarks = name === wanted ? [] : [`${wanted} is called ${name} here.`];
  const old = files.value[name];
  if (old !== undefined && old !== text && !isUntouched(name)) {
    const copy = freeName(name.replace(/\.\w+$/, "-old$&"));
    store(copy, old);
    // If the browser has refused the copy, the original is all that it has.
    if (seen.get(copy) !== old) return;
    remarks.push(`The ${name} that was here is now ${copy}.`);
  }
  batch(() => {
    store(name, text);
    noteSaved(name);
    choose(name);
  });
  if (remarks.length) notice.value = [notice.value, ...remarks].join(" ").trim();
}

/** Goes on with the file in the editor under another name. */
function carryOver(name: string, text: string): void {
  Object.assign(succession, { from: fileName.value, to: name });
  const isProgram = fileName.value === programName.value;
  store(name, text);
  if (isProgram) choose(name);
  else visit(name);
}

export function edit(text: string): void {
  const name = fileName.value;
  askToPersist();
  if (recall(FILE + name) === seen.get(name) && !isUnknownFormat(name)) {
    store(name, text);
    return;
  }
  batch(() => {
    carryOver(freeName(name), text);
    hold(name, look(name));
  });
  notice.value = `${name} was changed elsewhere, so your version is now ${fileName.value}.`;
}

/** One of the course's own files goes back to how it came. */
export function remove(): void {
  store(fileName.value, undefined);
}

export function rename(wanted: string): void {
  const [name, text, proper] = [fileName.value, fileText.value, properName(wanted)];
  if (proper === name) return;
  if (isTaken(proper)) {
    notice.value = `There is already a file called ${proper}, so ${name} keeps its name.`;
    return;
  }
  batch(() => {
    carryOver(proper, text);
    if (seen.get(proper) === text) store(name, undefined);
  });
}

onChangeElsewhere((key) => {
  if (!key.startsWith(FILE)) return;
  const name = key.slice(FILE.length);
  const isOpen = name === fileName.value;
  const isUnkept = files.value[name] !== (seen.get(name) ?? starters[name]);
  // An open file that has gone, or one that could not be kept, stays until an edit copies it.
  if (isUnkept || (isOpen && recall(key) === undefined)) {
    if (isOpen) notice.value = `Another tab has changed or removed ${name}. This is your version.`;
    return;
  }
  hold(name, look(name));
  if (isOpen) notice.value = `${name} is being edited in another tab. This tab follows it.`;
});
