// The pruning exercise, and the boards.

import assert from "node:assert/strict";
import { test } from "node:test";
import { projectFile, SOUND, visit } from "./student";

const student = await visit();
const { page } = student;
const moves = page.locator(".moves li");
const verdicts = page.locator(".verdicts");
const strike = (leaf: number) => student.press(new RegExp(`at leaf ${leaf}$`));
page.on("dialog", (dialog) => dialog.accept());

async function set(label: string, text: string): Promise<void> {
  await page.getByRole("textbox", { name: label }).fill(text);
  await page.keyboard.press("Enter");
  await student.idle();
}

async function begin(game: string, opponent: string): Promise<void> {
  await student.go("Play");
  await student.choose("Game", game);
  await student.idle();
  await student.choose("Opponent", opponent);
  await student.idle();
}

test("the exercise starts with 81 leaves, and a random tree has others", async () => {
  await student.go("Pruning");
  const leaves = page.locator(".leaf b");
  await leaves.first().waitFor();
  const first = await leaves.allTextContents();
  await student.press("Random tree");
  await page.locator(".tree", { hasNotText: /68 at leaf 1\D*7 at leaf 2/ }).waitFor();
  assert.deepEqual([first.length, await leaves.count()], [81, 81]);
  assert.notDeepEqual(await leaves.allTextContents(), first);
});

test("answers are marked with a hint, in either order", async () => {
  await student.choose("Tree", "Leaves of my own");
  await set("A nested list", "3 12 8  2 4 6  14 5 1");
  await page.locator(".leaf b", { hasText: /^1$/ }).waitFor();
  await page.locator("input.node").first().focus();
  for (const value of ["3", "2", "1", "3"]) {
    await page.keyboard.type(value);
    await page.keyboard.press("Tab");
  }
  await strike(5);
  await student.press("Mark my answers");
  await student.sees("Values", verdicts.locator(".good"));
  await student.sees("leaf 6", verdicts.locator(".bad"));
  assert.equal(await page.locator(".node.wrong small").textContent(), "6");
  await strike(6);
  await student.press("Mark my answers");
  await student.sees("Pruned leaves", verdicts.locator(".good"));
  await student.choose("Order", "right to left");
  await strike(5);
  await student.press("Mark my answers");
  await student.sees("Pruned leaves", verdicts.locator(".bad"));
  await strike(5);
  await student.press("Mark my answers");
  await student.sees("Pruned leaves", verdicts.locator(".good"));
});

test("Nim is won, and undone", async () => {
  await begin("Nim", "Built-in: perfect");
  await set("Piles", "4");
  await student.press("take 1 from pile 1");
  await student.sees("The piles hold 2.");
  await student.press("take 2 from pile 1");
  await student.sees("you win");
  await student.press("Undo");
  await student.sees("The piles hold 2.");
  await student.press("Undo");
  await student.sees("The piles hold 4.");
  await set("Piles", "many");
  await student.sees("Piles: give whole numbers");
});

test("the student's own procedures play, once they exist", async () => {
  await begin("Coin strip", "Your minimax, coin-gc and coin-end?");
  await student.press("box 3 to box 1");
  await student.sees("does not define minimax");
  await student.go("Code");
  await student.write(SOUND);
  await student.go("Play");
  await student.press("Try again");
  await moves.nth(1).waitFor();
  await begin("Othello", "Your ab-minimax and othello-eval");
  await student.press("d3");
  await student.sees("X 3, O 3");
});

test("Othello is played to its end by keyboard", async () => {
  await begin("Othello", "Built-in: counts pieces");
  await set("Size", "4");
  const turn = page.locator(".turn");
  while ((await turn.innerText()) === "Your turn") {
    const played = await moves.count();
    await page.locator(".board [role=button], .other-move").first().press("Enter");
    await moves.nth(played).waitFor();
    await student.idle();
  }
  assert.match(await turn.innerText(), /^You (win|lose) by \d+|a draw/);
});

test("a Sim game is saved as the handout's listing", async () => {
  await begin("Sim", "Built-in: strong");
  for (const edge of projectFile("examples/sim/as-red.moves").trim().split("\n")) {
    await student.button(edge).press("Enter");
    await student.idle();
  }
  const { text } = await student.download("Save the listing");
  assert.match(text, /^RED was played by you.*\n {2}RED A-B\n.*RED made the triangle/s);
  assert.ok(projectFile("examples/sim/as-red.txt").includes(text), text);
});
