// Files to and from the student's computer.

import { ask } from "../python/client";
import { fileName, fileText, noteSaved, receive } from "./files";
import { notice } from "./notices";

const LARGEST = 1_000_000;

export async function openFile(file: File): Promise<void> {
  const { name } = file;
  try {
    if (file.size > LARGEST) throw new Error(`${name} is too large: the limit is 1 MB.`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const contents = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    receive(name, await ask("open", { name, contents }, `opening ${name}`));
  } catch (error) {
    notice.value = `${notice.value} ${(error as Error).message}`.trim();
  }
}

export function save(): void {
  download(fileName.value, fileText.value);
  noteSaved(fileName.value);
}

export function download(name: string, text: string): void {
  // As plain text, some browsers would add .txt to the name.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
