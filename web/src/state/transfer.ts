// Files to and from the student's computer.

import { perform } from "../python/client";
import { add, chosen, files } from "./files";
import { notice } from "./notices";

const LARGEST = 1_000_000;

export async function openFile(file: File): Promise<void> {
  const { name } = file;
  try {
    if (file.size > LARGEST) throw new Error(`${name} is too large: the limit is 1 MB.`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const contents = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    const text = await perform("open", { name, contents });
    if (files.value[name] === text) chosen.value = name;
    else add(name, text);
  } catch (error) {
    notice.value = (error as Error).message;
  }
}

export function saveFile(name: string, text: string): void {
  // As plain text, some browsers would add .txt to the name.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
