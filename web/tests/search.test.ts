// Check my work, and Watch my search.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SOUND, visit, WASTEFUL } from "./student";

const student = await visit();
const { page } = student;
const caption = page.locator(".caption");

async function check(text: string): Promise<void> {
  await student.go("Check my work");
  await student.write(text);
  await student.press("Check");
}

test("our solutions earn no marks, and do not answer for a failing example", async () => {
  await check("(define (helper) 1)");
  await student.sees("0 / 100 for");
  await page.getByText("Not written yet").first().click();
  await student.press("Run this example");
  await student.sees(";Unbound variable: minimax");
});

test("a sound file gets full marks, even with an endless test left in it", async () => {
  await check(`${SOUND}\n(let loop () (loop))`);
  await student.sees("100 / 100 for");
});

test("a failing example runs with one click", async () => {
  await check("(define (coin-end? coins) #f)");
  const failure = page.locator("[open] .failure").first();
  const [call, got] = [await failure.locator("pre").innerText(), failure.locator("dd").last()];
  assert.equal(await got.innerText(), "#f");
  await student.press("Run this example");
  await student.sees(call, student.log);
  await student.sees(";Value: #f", student.log);
});

test("marks open on what was attempted, and a wrong value is watched beside the true one", async () => {
  const search = (value: string) =>
    `(define (ab-minimax start gc end? score depth) (score start) (list ${value} (list start '())))`;
  await check(search("77"));
  await student.sees("1 of 5 written");
  assert.deepEqual(await page.locator(".problem[open] code").allTextContents(), ["ab-minimax"]);
  await student.press("Watch it");
  await student.press("First wrong step");
  await student.sees(/Your search gave 77 here, but the true value is -?\d/, caption);
  const call = await page.getByLabel("The call").inputValue();

  // An edit changes the verdict's subject, and never its call.
  await student.go("Check my work");
  await student.write(search("78"));
  await student.sees("These marks are from before your latest changes");
  await student.go("Watch my search");
  await student.idle();
  await student.press("First wrong step");
  await student.sees("Your search gave 78 here", caption);
  assert.equal(await page.getByLabel("The call").inputValue(), call);

  // Old marks lead to the file that they were for, as it is now.
  await student.go("Check my work");
  await student.write(SOUND);
  await student.choose("File", "homework.scm");
  await student.press("Watch it");
  await student.sees("Your ab-minimax is right on this call (handout.scm)");
  await student.go("Check my work");
  await student.choose("File", "homework.scm");
  await student.press("Run this example");
  await student.log.locator(".said-value:last-child").waitFor();
  assert.equal(await student.fileName, "handout.scm");
});

test("Stop ends a check", async () => {
  await student.go("Check my work");
  // Both at once, since a fast machine could finish the check between two clicks.
  await student.button("Check").evaluate((check: HTMLElement) => {
    check.click();
    document.querySelector<HTMLElement>(".stop")?.click();
  });
  await student.sees("Stopped.");
});

test("a sound search plays forwards and backwards, with its cut-offs", async () => {
  await student.write(SOUND);
  await student.go("Watch my search");
  await student.choose("Search", "Alpha-beta: 9 leaves");
  await student.sees("Your ab-minimax is right on this call");
  await student.sees("α is −∞, and β is ∞", caption);
  await student.press("Play");
  await student.sees(/^(?!1 )\d+ of/);
  await page.getByRole("slider").press("End");
  assert.deepEqual(await page.locator(".tree .skipped").allTextContents(), ["8", "6", "2"]);
  await student.press("Back");
  await student.sees("skips 1 move", caption);
  await page.getByRole("slider").press("Home");
  assert.equal(await page.locator(".tree :is(.skipped, .wrong)").count(), 0);
});

test("the first wrong step is marked, and a smaller example runs", async () => {
  await student.go("Code");
  await student.press("Clear");
  await student.write(WASTEFUL);
  await student.go("Watch my search");
  await student.sees("Your ab-minimax goes wrong on this call");
  await student.press("First wrong step");
  await student.sees("α is 5, and β is 3", caption);
  assert.equal(await page.locator(".node.wrong.current").textContent(), "8");
  await student.press("Run this example");
  await student.sees(/;Value \d+: \(2 /, student.log);
  assert.equal(await student.log.locator(".said-error").count(), 0);
});

test("a call of one's own is watched, or refused with a reason", async () => {
  await student.go("Watch my search");
  const answers = {
    "(minimax '(2 2) nim-gc nim-end?)": "Your minimax is right on this call",
    "(minimax '(2 2) nim-gc nim-ended?)": "Unbound variable: nim-ended?",
    minimax: "Give a call of a search",
  };
  for (const [call, answer] of Object.entries(answers)) {
    await page.getByLabel("The call").fill(call);
    await student.press("Watch");
    await student.sees(answer);
  }
});

test("a wide tree has an overview, which scrolls it", async () => {
  await page.getByLabel("The call").fill("(minimax '(3 3) nim-gc nim-end?)");
  await student.press("Watch");
  await page.locator(".overview").click({ position: { x: 2, y: 20 } });
  assert.equal(await page.locator(".tree").evaluate((tree) => tree.scrollLeft), 0);
  await page.locator(".overview").click({ position: { x: 1200, y: 20 } });
  assert.ok(await page.locator(".tree").evaluate((tree) => tree.scrollLeft > tree.clientWidth / 2));
});
