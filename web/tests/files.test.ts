import assert from "node:assert/strict";
import { test } from "node:test";
import released from "./format-1.json";
import { visit } from "./student";

const student = await visit();
const { page, editor } = student;
const names = () =>
  page
    .locator(".file-name option")
    .evaluateAll((all) => all.map((each) => (each as HTMLOptionElement).value).sort());

/** Writes to the storage behind the page's back. */
async function store(entries: object): Promise<void> {
  await page.evaluate((entries) => {
    for (const [key, entry] of Object.entries(entries)) {
      localStorage.setItem(`schemely:${location.pathname}:${key}`, JSON.stringify(entry));
    }
  }, entries);
}

test("a first visit offers the starter beside the handout's example", async () => {
  await student.press("Start the homework");
  await student.press("Run");
  await student.sees("To write: minimax, coin-end?");
  assert.equal(await student.log.locator(".said-error").count(), 0);
  await student.choose("File", "handout.scm");
});

test("work survives a reload, and says when it is not on the disk", async () => {
  await page.evaluate("navigator.storage.persist = async () => (window.hasAsked = true)");
  await student.write('(display "é")');
  assert.equal(await page.evaluate("window.hasAsked"), true);
  await student.reload();
  await student.sees("Not saved to disk");
  assert.deepEqual(await student.download("Save"), { name: "handout.scm", text: '(display "é")' });
  assert.equal(await page.locator(".unsaved").count(), 0);
});

test("a second tab follows the first, and says so", async () => {
  const other = await student.secondTab();
  await other.write("'from-the-other");
  await student.sees("is being edited in another tab");
  assert.equal(await editor.innerText(), "'from-the-other");
  await other.page.close();
});

test("a change that this tab has not seen is not overwritten", async () => {
  await store({ "file:handout.scm": { version: 1, value: "'unseen" } });
  await student.write("'mine");
  await student.sees("your version is now handout-2.scm");
  assert.equal(await editor.innerText(), "'mine");
  await student.choose("File", "handout.scm (not saved)");
  await student.sees("'unseen", editor);
});

test("a file from Notepad opens, and its new name is told", async () => {
  const text = '\ufeff(display "né")\r\n(car 5)\r\n';
  await student.open("mine.scm.txt", Buffer.from(text, "utf16le"));
  await student.sees("mine.scm.txt is called mine.scm here.");
  await student.press("Run");
  await student.sees("mine.scm, line 2");
  assert.equal(await editor.locator(".mark-error").textContent(), "(car 5)");
  await student.sees("né", editor);
});

test("an opened file keeps the name that load knows, and the one it replaces is kept", async () => {
  await student.receive("support.ss", "(define given 1)");
  await student.receive("support.ss", "(define given 2)");
  await student.sees("The support.ss that was here is now support-old.ss.");
  await student.receive("user.scm", "; Uses both");
  await student.run(
    '(load "support.ss") (define new given) (load "support-old.ss") (list new given)',
  );
  await student.sees(": (2 1)", student.log);
});

test("each file has its own undo, cursor and scroll", async () => {
  const pick = (name: string) => page.getByRole("combobox", { name: "File" }).selectOption(name);
  await student.write("(define given 1)");
  await pick("support-old.ss");
  await editor.press("ControlOrMeta+z");
  assert.equal(await editor.innerText(), "(define given 1)");
  await pick("user.scm");
  await student.write(`${"; line\n".repeat(200)}(+ 1 3)`);
  await editor.press("ArrowLeft");
  await pick("support.ss");
  await pick("user.scm");
  await student.sees("(+ 1 3)", editor);
  await editor.press("0");
  await student.press("Run");
  await student.sees(";Value: 31");
});

test("what is no program is refused", async () => {
  await student.open("hw.pdf", Buffer.from("%PDF-1.7\n\0\0"));
  await student.sees(/hw\.pdf.*PDF/, page.getByRole("alert"));
  await student.open("huge.scm", Buffer.alloc(1_000_001, " "));
  await student.sees("the limit is 1 MB");
});

test("a file is renamed, and deleted", async () => {
  page.once("dialog", (dialog) => dialog.accept("<b>final"));
  await student.press("More");
  await student.press("Rename…");
  assert.equal(await student.fileName, "<b>final.scm");
  page.once("dialog", (dialog) => dialog.accept());
  await student.press("More");
  await student.press("Delete…");
  await student.reload();
  const left = ["handout-2.scm", "handout.scm", "homework.scm", "mine.scm", "support-old.ss"];
  assert.deepEqual(await names(), [...left, "support.ss"]);
});

test("a file in a later format is left as it is", async () => {
  await store({ "file:handout.scm": { version: 2, value: ["later"] } });
  await student.reload();
  await student.choose("File", "handout.scm");
  await student.write("'older");
  await student.sees("your version is now");
  assert.match(await page.evaluate(() => JSON.stringify({ ...localStorage })), /later/);
});

test("everything kept in format 1 opens", async () => {
  await page.evaluate("localStorage.clear()");
  await store(released);
  await student.reload();
  await student.press("Run");
  await student.sees(";Value: 42");
  await student.sees("Not defined: minimax");
  await student.prompt.press("ArrowUp");
  await student.sees("(twice 4)", student.prompt);
  await student.go("Watch my search");
  await student.sees("hw4.scm does not define minimax");
  assert.equal(await page.getByLabel("The call").inputValue(), released.call.value);
  await student.go("Pruning");
  assert.equal(await page.locator("input.node").last().inputValue(), "13");
  assert.equal(await page.locator("[aria-pressed=true] small").textContent(), "1");
  await student.go("Play");
  await student.sees("Red has A-B. Blue has C-D.");
  assert.equal(await page.getByLabel("Opponent").inputValue(), "0");
});
