// The time from opening the page to its first result, over the time that a bare Pyodide takes to
// start in the same browser; and the time that Stop takes. Build the page first.

import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { BrowserContext, Page } from "playwright-core";
import { launch } from "./chromium";
import { host } from "./host";
import { DIST, PYODIDE, WEB } from "./places";

const ROUNDS = Number(process.argv[2] ?? 7);
const PATIENCE = { timeout: 300_000 };
const BARE = join(WEB, "build/bare");
const BARE_FILES = {
  "index.html": `<body><script>
    new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => document.body.append(data);
  </script>`,
  "worker.js": `import { loadPyodide } from "./pyodide.mjs";
    postMessage((await loadPyodide()).runPython("';Value 1: started'"));`,
};

const RUNAWAYS = [
  "(let loop () (loop))",
  '(let loop () (display "again ") (loop))',
  "(let loop ((items '())) (loop (cons 1 items)))",
  "(minimax '(9 9 9 9) nim-gc nim-end?)",
  "((create-timed-player 60) (othello-start) 'x)",
];

/** Runs in the page: presses Run as soon as there is one, and notes when a result shows. */
const WATCHER = `{
  let isPressed = false;
  new MutationObserver(() => {
    const run = document.querySelector(".top .primary");
    if (run && !isPressed) (isPressed = true), run.click();
    const { body } = document;
    if (body?.textContent.includes(";Value 1: ")) body.dataset.shown ??= Date.now();
  }).observe(document, { childList: true, characterData: true, subtree: true });
}`;

async function secondsToResult(context: BrowserContext, address: string): Promise<number> {
  const page = await context.newPage();
  await page.addInitScript(WATCHER);
  const start = Date.now();
  await page.goto(address, { waitUntil: "commit" });
  const end = Number(await page.getAttribute("[data-shown]", "data-shown", PATIENCE));
  // A visitor stays long enough for the page to be kept.
  await page.waitForTimeout(1500);
  await page.close();
  return (end - start) / 1000;
}

async function secondsToStop(page: Page, program: string): Promise<number> {
  await page.getByRole("textbox", { name: "The prompt" }).fill(program);
  await page.keyboard.press("Enter");
  await page.waitForTimeout(2000);
  return page.locator(".stop[aria-disabled=false]").evaluate(async (button: HTMLElement) => {
    const start = performance.now();
    button.click();
    await new Promise((done) => new MutationObserver(done).observe(button, { attributes: true }));
    return (performance.now() - start) / 1000;
  });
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
const page = await browser.newPage();
await page.goto(ours.address, { waitUntil: "commit" });
await page.locator(".solutions li").waitFor(PATIENCE);
console.log("\n| Program | Stop, s |\n| --- | ---: |");
for (const program of RUNAWAYS) {
  console.log(`| \`${program}\` | ${(await secondsToStop(page, program)).toFixed(2)} |`);
}
await browser.close();
for (const server of [bare, ours]) server.close();
