// Every view, wide and narrow, light and dark. Screenshots are left in build/screenshots/.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { WEB } from "../tools/places";
import { visit, WASTEFUL } from "./student";

const SIZES = { wide: { width: 1280, height: 800 }, narrow: { width: 360, height: 740 } };
const student = await visit({ reducedMotion: "reduce" });
const { page } = student;

async function inspect(name: string): Promise<void> {
  await page.evaluate(axe.source);
  const faults = [];
  for (const colorScheme of ["dark", "light"] as const) {
    for (const size of ["narrow", "wide"] as const) {
      const variant = `${name}-${size}-${colorScheme}`;
      await page.setViewportSize(SIZES[size]);
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: join(WEB, `build/screenshots/${variant}.png`) });
      const { violations } = await page.evaluate<axe.AxeResults>(
        "axe.run({ resultTypes: ['violations'] })",
      );
      for (const { id, impact, nodes } of violations) {
        const isSerious = impact === "serious" || impact === "critical";
        if (isSerious) faults.push(`${variant}: ${id} at ${nodes[0]?.html}`);
      }
      const scrollsSideways = await page
        .locator("html, main")
        .evaluateAll((parts) => parts.some((part) => part.scrollWidth > part.clientWidth));
      if (scrollsSideways) faults.push(`${variant} is too wide`);
    }
  }
  assert.deepEqual(faults, []);
}

test("the first visit", async () => {
  await student.press("Run");
  await student.sees(";Value 2:");
  await inspect("code");
});

test("an error", async () => {
  await student.run(`(define (total piles)
  (+ (car piles) ; no test for the end
     (total (cdr piles))))

(display "Objects: ")
(total '(2 3))
(totl '(1))`);
  await student.sees("Step through it");
  await inspect("error");
});

test("the debugger", async () => {
  await student.button("Step through it").click();
  await student.button("Step in").click();
  await student.sees("in total", page.getByRole("region", { name: "Debugger" }));
  await inspect("debugger");
  await student.press("Leave");
});

test("marks", async () => {
  await student.write(WASTEFUL);
  await student.go("Check my work");
  await student.press("Check");
  await student.sees("Run this example");
  await inspect("check");
});

test("a search", async () => {
  await student.go("Watch my search");
  await student.press("First wrong step");
  await inspect("watch");
});

test("a wide search with a wrong value", async () => {
  await student.go("Code");
  await student.write(`${WASTEFUL}
(define right minimax)
(define (minimax start gc end?) (cons 1 (cdr (right start gc end?))))`);
  await student.go("Watch my search");
  await student.idle();
  await page.getByLabel("The call").fill("(minimax '(3 3) nim-gc nim-end?)");
  await student.press("Watch");
  await student.press("First wrong step");
  await inspect("watch-wide");
  await student.go("Code");
  await student.write(
    `${WASTEFUL}\n(define (sim-choose state)\n  (display "Thinking") (+ 1 state))`,
  );
});

test("a rating", async () => {
  await student.go("Rate my evaluation");
  await student.sees("Worst choice 3");
  await inspect("rate");
});

test("the exercise", async () => {
  await student.go("Pruning");
  for (const leaf of [5, 6, 9]) await student.press(new RegExp(`at leaf ${leaf}$`));
  await page.locator("input.node").first().fill("7");
  await student.press("Mark my answers");
  await student.sees("Pruned leaves");
  await inspect("prune");
});

for (const game of ["Nim", "Coin strip", "Othello", "Sim"]) {
  test(game, async () => {
    await student.play(game);
    await page.locator(".board [role=button]").first().press("Enter");
    await page.locator(".moves li:nth-child(2), .trouble").waitFor();
    await student.idle();
    await inspect(game.toLowerCase().replace(" ", "-"));
  });
}
