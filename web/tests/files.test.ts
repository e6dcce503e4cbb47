import assert from "node:assert/strict";
import { test } from "node:test";
import released from "./format-1.json";
import { visit } from "./student";

const student = await visit();
const { page, editor } = student;
const fileName = () => page.getByRole("combobox", { name: "File" }).inputValue();

/** Writes to the storage behind the page's back. */
async function store(entries: object): Promise<void> {
  await page.evaluate((entries) => {
    for (const [key, entry] of Object.entries(entries)) {
      localStorage.setItem(`schemely:${location.pathname}:${key}`, JSON.stringify(entry));
    }
  }, entries);
}

test("work survives a reload, and is saved as .scm", async () => {
  await student.write('(display "é")');
  await student.reload();
  assert.deepEqual(await student.download("Save"), { name: "handout.scm", text: '(display "é")' });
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
  await student.choose("File", "handout.scm");
  await student.sees("'unseen", editor);
});

test("a file from Notepad opens, and never replaces another", async () => {
  const text = '\ufeff(display "né")\r\n(car 5)\r\n';
  for (const [encoding, name] of [
    ["utf8", "mine.scm"],
    ["utf16le", "mine-2.scm"],
  ] as const) {
    await student.open("mine.scm.txt", Buffer.from(text, encoding));
    await page.locator("option", { hasText: name }).waitFor({ state: "attached" });
    await student.idle();
    await student.press("Run");
    await student.sees(`${name}, line 2`);
    assert.equal(await fileName(), name);
    assert.equal(await editor.locator(".mark-error").textContent(), "(car 5)");
    await student.sees("né", editor);
  }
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
  assert.equal(await fileName(), "<b>final.scm");
  page.once("dialog", (dialog) => dialog.accept());
  await student.press("More");
  await student.press("Delete…");
  await student.reload();
  const names = await page.locator(".file-name option").allTextContents();
  assert.deepEqual(names.sort(), ["handout-2.scm", "handout.scm", "mine.scm"]);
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
});
