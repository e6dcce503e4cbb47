// One program runs at a time, and each result belongs to one version of the files.

import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./student";

const PHONE = { width: 360, height: 640 };
const LOOP = '(display "begun") (let loop () (loop))';
const student = await visit({ viewport: PHONE });
const { page, log, editor } = student;

async function runAway(): Promise<void> {
  await student.go("Code");
  await student.write(LOOP);
  await student.button("Run").click();
  await student.sees("Running handout.scm");
}

async function isInSight(text: string | RegExp): Promise<void> {
  const box = await page.getByText(text).last().boundingBox();
  assert.ok(box && box.y >= 0 && box.y + 16 <= PHONE.height, `${text} is at ${box?.y}`);
}

test("Check ends a runaway", async () => {
  await runAway();
  await student.go("Check my work");
  await student.write("(define (coin-end? coins) #t)");
  await student.press("Check");
  await student.sees("1 of 5 written");
  await isInSight("1 of 5 written");
});

test("an entry and an Open say what they wait for, and outlast its end", async () => {
  await runAway();
  await student.enter("(* 6 7)");
  await student.open("late.scm", "(define late 1)");
  await student.sees(/still running handout\.scm.*evaluating \(\* 6 7\), and opening late\.scm/);
  await student.press("Stop it");
  await student.sees(";Value: 42");
  await isInSight(";Value: 42");
  assert.equal(await student.fileName, "late.scm");
  await page.getByRole("combobox", { name: "File" }).selectOption("handout.scm");
});

test("Stop in Play says where the opponent was, and Run ends it too", async () => {
  await student.write('(define (minimax piles gc end?)\n (display "Hm.")\n (let spin () (spin)))');
  await student.play("Nim");
  await student.button("take 1 from pile 1").click();
  await student.sees("Waiting for a move in Nim");
  await student.press("Stop");
  await student.sees("Hm.", page.locator(".said"));
  await student.sees("handout.scm, line 3", page.locator(".trouble"));
  await isInSight("Stopped.");
  await student.button("Try again").click();
  await student.sees("Waiting for a move in Nim");
  await student.go("Code");
  await student.run("(* 11 11)");
  await student.sees(";Value: 121");
});

test("the prompt says when the file is newer, and ours does not answer for it", async () => {
  await student.write("(define (coin-end? coins) 'mine)");
  await student.enter("(coin-end? '(1 2))");
  await student.sees(";handout.scm has changed since it was run.", log);
  await student.sees(";Unbound variable: coin-end?");
  await isInSight(";Unbound variable: coin-end?");
  await student.press("Run it");
  assert.equal(await page.locator(".stale").count(), 0);
});

test("an error in a helper shows the helper, and Run still runs the file", async () => {
  await student.receive("helper.scm", "(define (half n)\n  (car n))");
  await student.receive("main.scm", '(load "helper.scm")\n(+ 1 (half 8))');
  await student.press("Run");
  await student.sees("Run, Check and Play still use main.scm");
  assert.equal(await editor.locator(".mark-error").textContent(), "(car n)");

  await editor.press("ControlOrMeta+Home");
  await page.keyboard.insertText("; Halves.\n\n");
  await student.press("helper.scm, line 2");
  assert.equal(await editor.locator(".mark-here").textContent(), "(car n)");

  await student.run("(define (half n) (/ n 2))");
  await student.sees(";Value: 5");
});

test("on a phone, the verdict comes into sight, and a correction moves nothing", async () => {
  await student.go("Pruning");
  await student.press("Mark my answers");
  await isInSight(/^Values$/);
  const tree = page.locator(".tree");
  const wrong = page.locator(".node.wrong").first();
  await wrong.scrollIntoViewIfNeeded();
  const before = await tree.evaluate((box) => box.scrollLeft);
  await wrong.fill("1");
  await wrong.waitFor({ state: "detached" });
  assert.equal(await tree.evaluate((box) => box.scrollLeft), before);
});
