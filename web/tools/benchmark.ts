// The time from opening the page to its first result, over the time that a bare Pyodide takes to
// start in the same browser. Build the page first.

import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { BrowserContext } from "playwright-core";
import { launch } from "./chromium";
import { host } from "./host";
import { DIST, PYODIDE, WEB } from "./places";

const ROUNDS = Number(process.argv[2] ?? 7);
const BARE = join(WEB, "build/bare");
const BARE_FILES = {
  "index.html": `<body><script>
    new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => document.body.append(data);
  </script>`,
  "worker.js": `import { loadPyodide } from "./pyodide.mjs";
    postMessage((await loadPyodide()).runPython("';Value 1: started'"));`,
};

/** Runs in the page: presses Run as soon as there is one, and notes when a result shows. */
const WATCHER = `{
  let isPressed = false;
  new MutationObserver(() => {
    const run = document.querySelector(".top .primary");
    if (run && !isPressed) (isPressed = true), run.click();
    if (document.body?.textContent.includes(";Value 1: ")) window.shownAt ??= Date.now();
  }).observe(document, { childList: true, characterData: true, subtree: true });
}`;

async function secondsToResult(context: BrowserContext, address: string): Promise<number> {
  const page = await context.newPage();
  await page.addInitScript(WATCHER);
  const start = Date.now();
  await page.goto(address, { waitUntil: "commit" });
  const shown = await page.waitForFunction("window.shownAt", null, { polling: 500, timeout: 0 });
  const end = (await shown.jsonValue()) as number;
  // A visitor stays long enough for the page to be kept.
  await page.waitForTimeout(1500);
  await page.close();
  return (end - start) / 1000;
}

const median = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? 0;

mkdirSync(BARE, { recursive: true });
cpSync(PYODIDE, BARE, { recursive: true });
for (const [name, text] of Object.entries(BARE_FILES)) writeFileSync(join(BARE, name), text);
const [browser, bare, ours] = await Promise.all([launch(), host(BARE), host(DIST)]);
const visits: Record<string, [number, number][]> = { First: [], Later: [] };
for (let round = 0; round < ROUNDS; round++) {
  const context = await browser.newContext();
  for (const times of Object.values(visits)) {
    const base = await secondsToResult(context, bare.address);
    times.push([base, await secondsToResult(context, ours.address)]);
  }
  await context.close();
}
console.log("| Visit | Bare Pyodide, s | First result, s | Ratio |\n| --- | ---: | ---: | ---: |");
for (const [visit, times] of Object.entries(visits)) {
  const columns = [times.map(([a]) => a), times.map(([, b]) => b), times.map(([a, b]) => b / a)];
  console.log(`| ${visit} | ${columns.map((each) => median(each).toFixed(2)).join(" | ")} |`);
}
await browser.close();
for (const server of [bare, ours]) server.close();
