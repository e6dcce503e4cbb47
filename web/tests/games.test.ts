// The pruning exercise, and the boards.

import assert from "node:assert/strict";
import { test } from "node:test";
import { projectFile, SOUND, visit } from "./student";

const student = await visit({ hasTouch: true });
const { page } = student;
const moves = page.locator(".moves li");
const verdicts = page.locator(".verdicts");
const strike = (leaf: number) => student.press(new RegExp(`at leaf ${leaf}$`));
page.on("dialog", (dialog) => dialog.accept());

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
  await student.fill("A nested list", "3 12 8 ; the first three\n2 4 6\n14 5 1");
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

test("answers and typed leaves outlast another tree, and a corrected leaf", async () => {
  const answers = () =>
    page
      .locator("input.node")
      .evaluateAll((all) => all.map((each) => (each as HTMLInputElement).value).join());
  await student.choose("Tree", "9 leaves");
  await student.idle();
  assert.equal(await answers(), ",,,");
  await page.locator("input.node").first().fill("40");
  await student.choose("Tree", "Leaves of my own");
  await student.idle();
  assert.match(await page.getByLabel("A nested list").inputValue(), /^3 12 8 ;/);
  for (const leaves of ["3 12 8 2 4 6 14 5", "3 12 8", "3 12 8 2 4 6 14 5 2"]) {
    await student.fill("A nested list", leaves);
  }
  assert.equal(await answers(), "3,2,1,3");
  await student.reload();
  await student.press("9 leaves, number 1");
  assert.equal(await answers(), "40,,,");
});

test("Nim is won, and undone", async () => {
  await student.play("Nim", "Built-in: perfect");
  await student.fill("Piles", "4");
  await student.press("take 1 from pile 1");
  await student.sees("The piles hold 2.");
  await student.press("take 2 from pile 1");
  await student.sees("you win");
  await student.press("Undo");
  await student.sees("The piles hold 2.");
  await student.press("Undo");
  await student.sees("The piles hold 4.");
  await student.fill("Piles", "many");
  await student.sees("Piles: give whole numbers");
});

test("the student's own procedures play, once they exist", async () => {
  await student.play("Coin strip", "Your minimax, coin-gc and coin-end?");
  await student.press("box 3 to box 1");
  await student.sees("does not define minimax");
  await student.go("Code");
  await student.write(SOUND);
  await student.go("Play");
  await moves.nth(1).waitFor();
  await student.play("Othello");
  assert.equal(
    await page.getByLabel("Opponent").locator("option:checked").innerText(),
    "Your ab-minimax and othello-eval",
  );
  await student.press("d3");
  await student.sees("X 3, O 3");
});

test("Othello is played to its end by keyboard", async () => {
  await student.play("Othello", "Built-in: counts pieces");
  await student.fill("Size", "4");
  const turn = page.locator(".turn");
  while ((await turn.innerText()) === "Your turn") {
    const played = await moves.count();
    await page.locator(".board [role=button], .other-move").first().press("Enter");
    await moves.nth(played).waitFor();
    await student.idle();
  }
  assert.match(await turn.innerText(), /^You (win|lose) by \d+|a draw/);
  assert.notEqual(await page.evaluate("document.activeElement.tagName"), "BODY");
  await student.button("New game").press("Enter");
  await student.sees("Your turn");
  assert.equal(await page.locator(":focus").innerText(), "New game");
});

test("a Sim game is saved as the handout's listing", async () => {
  await student.play("Sim", "Built-in: strong");
  for (const edge of projectFile("examples/sim/as-red.moves").trim().split("\n")) {
    await student.button(edge).press("Enter");
    await student.idle();
  }
  const { text } = await student.download("Save the listing");
  assert.match(text, /^RED was played by you.*\n {2}RED A-B\n.*RED made the triangle/s);
  assert.ok(projectFile("examples/sim/as-red.txt").includes(text), text);
});

test("a game outlasts a change of side, and New game", async () => {
  const played = await moves.allTextContents();
  await student.choose("You play", "Blue");
  await student.idle();
  assert.equal(await moves.count(), 1);
  await student.choose("You play", "Red");
  await student.idle();
  assert.deepEqual(await moves.allTextContents(), played);
  await student.press("New game");
  await student.press("Bring back the last game");
  assert.deepEqual(await moves.allTextContents(), played);
});

/** The screen's pixel that lies a part of the way from one of Sim's points to another. */
async function between(edge: string, part: number): Promise<[number, number]> {
  const [from, to] = await Promise.all(
    edge.split("-").map(async (name) => {
      const box = await page.locator(".point").nth("ABCDEF".indexOf(name)).boundingBox();
      assert.ok(box);
      return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    }),
  );
  assert.ok(from && to);
  return [from.x + part * (to.x - from.x), from.y + part * (to.y - from.y)];
}

for (const device of ["mouse", "finger"]) {
  test(`a ${device} on Sim's board plays the edge that is meant, or none`, async () => {
    if (device === "finger") await page.setViewportSize({ width: 360, height: 740 });
    const hit = async (edge: string, part: number) => {
      await page.locator(".board").scrollIntoViewIfNeeded();
      const [x, y] = await between(edge, part);
      await (device === "mouse" ? page.mouse.click(x, y) : page.touchscreen.tap(x, y));
      await student.idle();
    };
    await student.play("Sim", "Built-in: random");
    await student.press("New game");
    const edges = await page
      .locator(".reach")
      .evaluateAll((all) => all.map((each) => each.ariaLabel ?? ""));
    assert.equal(edges.length, 15);
    for (const edge of edges) {
      await hit(edge, 0.5);
      const isSide = ["A-B", "B-C", "C-D", "D-E", "E-F", "A-F"].includes(edge);
      if (!isSide) {
        await student.sees("Edges meet there");
        await hit(edge, 1);
        assert.equal(await moves.count(), 0);
        await hit(edge, 0);
      }
      assert.equal(await moves.first().textContent(), `You ${edge}`);
      await student.press("Undo");
    }
    await hit("A-D", 0.37);
    assert.equal(await moves.first().textContent(), "You A-D");
    for (const parts of [[0.37], [0, 1]]) {
      for (const part of parts) await hit("A-D", part);
      await student.sees("That edge is taken");
      assert.equal(await moves.count(), 2);
    }
  });
}
