import assert from "node:assert/strict";
import { test } from "node:test";
import { projectFile, visit } from "./student";

const student = await visit();
const { page, log, editor, prompt } = student;

async function evaluates(text: string, wanted: string | RegExp): Promise<void> {
  await student.press("Clear");
  await student.enter(text);
  await student.sees(wanted, log);
}

test("the first visit's file prints the handout's lines", async () => {
  await student.press("Run");
  await student.sees(";Value 2:");
  assert.equal(await log.textContent(), `handout.scm${projectFile("tests/handout.out")}`);
});

test("the prompt numbers values, waits for a whole form, and has a history", async () => {
  await evaluates("(list 1 2)", ";Value 3: (1 2)");
  await student.enter("(+ 20");
  await evaluates("22)", ";Value: 42");
  await student.reload();
  await prompt.press("ArrowUp");
  await prompt.press("ArrowUp");
  assert.equal(await prompt.innerText(), "(list 1 2)");
  await prompt.press("Enter");
  await student.sees(";Value 1: (1 2)");
});

test("the editor colours, indents, matches, completes and warns", async () => {
  await student.write("");
  await editor.pressSequentially("(define (f state) ; moves\n(othello-e");
  await page.getByRole("option", { name: "othello-end?" }).click();
  await editor.pressSequentially(" stat))");
  assert.equal(await editor.locator(".cm-line").last().textContent(), "  (othello-end? stat))");
  assert.equal(await editor.locator(".scheme-comment").textContent(), "; moves");
  assert.deepEqual(await editor.locator(".cm-matchingBracket").allTextContents(), ["(", ")"]);
  await editor.locator(".cm-lintRange", { hasText: /^stat$/ }).hover();
  await student.sees("state", page.locator(".cm-tooltip-lint"));
});

test("an error shows its place and its variables, and can be stepped through", async () => {
  await student.run('; 🙂🙂\n(define (f piles)\n  (+ 1 (car piles)))\n(f "two")');
  await student.sees('"two"', log.locator("dd"));
  assert.equal(await editor.locator(".mark-error").textContent(), "(car piles)");
  const panel = page.getByRole("region", { name: "Debugger" });
  await student.button("Step through it").click();
  await student.sees('Next: (f "two")', panel);
  await student.button("Step in").click();
  await student.sees('Next: (car "two")', panel);
  assert.equal(await editor.locator(".mark-here").textContent(), "(car piles)");
  await student.press("Leave");
  await panel.waitFor({ state: "hidden" });
});

test("a breakpoint pauses the file, and Continue goes on with all of it", async () => {
  await student.run("(define (f n) (bkpt n) (* n 111))\n(f 7)\n(* 8 111)");
  await student.sees("7", page.locator(".debugger dd"));
  await student.press("Continue");
  await student.sees(";Value: 777");
  await student.sees(";Value: 888");
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "REPL");
});

test("a program reads what is typed", async () => {
  await evaluates("(* 2 (read))", "(read)");
  await student.sees("input>");
  await student.enter("617");
  await student.sees(";Value: 1234");
});

for (const runaway of [
  "(let loop () (loop))",
  '(let loop () (display "again ") (loop))',
  "(minimax '(9 9 9 9) nim-gc nim-end?)",
  "(read)",
]) {
  test(`Stop ends ${runaway} and keeps the definitions`, async () => {
    await student.write(`(define kept 41)\n(display "begun")\n${runaway}`);
    await student.press("Clear");
    await student.button("Run").click();
    await student.sees(/begun|again/, log);
    await student.press("Stop");
    await evaluates("(+ kept 1)", ";Value: 42");
  });
}

test("Run ends a program that is still running", async () => {
  await evaluates("(begin (display (* 9 9)) (let loop () (loop)))", "81");
  await student.run("(* 6 7)");
  await student.sees(";Value: 42");
});

test("deep recursion works, and endless recursion is aborted", async () => {
  await student.run("(define (sum n) (if (= n 0) 0 (+ n (sum (- n 1)))))");
  await evaluates("(sum 100000)", ";Value: 5000050000");
  await evaluates("(sum -1)", ";Aborting!: maximum recursion depth exceeded");
  await evaluates("(length (iota 1000000))", ";Value: 1000000");
});

test("output, names and errors stay text", async () => {
  await student.run(
    '(define (|<i>| |<u>|) (error "<h1>" |<u>|))\n(display "<b>")\n(|<i>| "<img>")',
  );
  await student.sees("Step through it");
  assert.match(await log.innerText(), /<b>.*<h1> "<img>".*<i>.*<u>/s);
  assert.equal(await log.locator("b, i, u, h1, img").count(), 0);
});

test("a board is drawn", async () => {
  await student.enter("(othello-start 4)");
  await log.getByRole("img").evaluate((picture: HTMLImageElement) => picture.decode());
});

test("our solutions are off once the file has one, and the page says whose are in use", async () => {
  await student.run("(define (minimax start gc end?) 'mine)");
  await student.sees("Yours: minimax");
  await student.sees("Not defined: coin-end?, coin-gc");
  await evaluates("(coin-gc '(2))", ";Unbound variable: coin-gc");
  await student.choose("Built-in solutions", "on");
  await student.sees("Built in: coin-end?, coin-gc");
  await evaluates("(coin-gc '(2))", ": ((1))");
});

test("a worker that dies is replaced, and the page says so", async () => {
  await page.workers()[0]?.evaluate("setTimeout(() => close())");
  await student.sees("It has been restarted");
  await evaluates("(* 6 7)", ";Value: 42");
});

test("the keyboard alone leaves the editor, runs the file and changes the view", async () => {
  await student.write("(* 11 11)");
  await page.keyboard.press("ControlOrMeta+Enter");
  await student.sees(";Value: 121");
  await page.keyboard.press("Escape");
  const target = page.getByRole("link", { name: "Pruning" }).and(page.locator(":focus"));
  for (let presses = 0; presses < 20 && !(await target.count()); presses++) {
    await page.keyboard.press("Shift+Tab");
  }
  await page.keyboard.press("Enter");
  await student.sees("The pruning exercise");
});
