// What a teacher publishes, and how it arrives.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { DIST, WEB } from "../tools/places";
import { publish, visit } from "./student";

const folder = mkdtempSync(join(tmpdir(), "course-"));
after(() => rmSync(folder, { recursive: true }));

test("the page takes at most 20 MB", () => {
  const paths = readdirSync(DIST, { recursive: true, encoding: "utf8" });
  assert.ok(paths.reduce((sum, path) => sum + statSync(join(DIST, path)).size, 0) <= 20e6);
});

test("after one visit, it works without its host", async () => {
  const server = await publish();
  const student = await visit({}, server.address);
  await student.page.evaluate(async () => {
    while (!(await caches.match(location.href))) await new Promise((go) => setTimeout(go, 50));
  });
  server.close();
  await student.page.close();
  const later = await student.secondTab();
  await later.press("Run");
  await later.sees("Evaluated 1682 states.");
  await later.go("Play");
  await later.sees("Your turn");
});

test("while Scheme is on its way, progress shows, the editor works and Run waits", async () => {
  const student = await visit({ serviceWorkers: "block" });
  const { page } = student;
  let arrive = () => {};
  const arrival = new Promise<void>((resolve) => {
    arrive = resolve;
  });
  await page.context().route("**/*.whl", (route) => arrival.then(() => route.continue()));
  await page.reload();
  await page.getByRole("progressbar").waitFor();
  await student.write("(* 6 7)");
  await student.button("Run").click();
  arrive();
  await student.sees(";Value: 42");

  // With no service worker there is no shared memory, and Stop can only start afresh.
  await student.enter("(let loop () (loop))");
  await student.sees("(let loop", student.log);
  await student.press("Stop");
  await student.sees("It has been restarted");

  await page.context().route("**/*.whl", (route) => route.fulfill({ status: 404 }));
  await page.reload();
  await student.sees("gave the status 404");
  await page.context().unrouteAll();
  await student.press("Try again");
  await student.ready();
});

function build(...choices: string[]) {
  const words = ["--prefix", WEB, "run", "build", "--", ...choices];
  return spawnSync("npm", words, { cwd: folder, encoding: "utf8" });
}

test("a teacher's title and folder are used, and the rest of the folder stays private", async () => {
  const files = {
    "starter.scm": "\ufeff(define (double n)\r\n  (+ n base))\r\n",
    "rubric.scm": `(load "cases.scm")
(problem 'double 4 (check "of <b>2" 1 two) (check "of 5" 3 (expect '(double 5) 10)))`,
    "cases.scm": "(define two (expect '(double 2) 4))",
    "support/given.scm": "(define base 2)",
    "answers.scm": "(define secret-answer 1)",
  };
  mkdirSync(join(folder, "hw1/support"), { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, "hw1", name), text);
  assert.match(build("--assignment", "hw2").stderr, /a folder with a rubric\.scm, and not .*hw2/);
  const title = "CS <4> & </script>";
  const built = build("--assignment", "hw1", "--out", "site", "--title", title);
  assert.equal(built.status, 0, built.stderr);
  assert.match(built.stdout, /any visitor can read them: cases\.scm, rubric\.scm, support/);
  assert.doesNotMatch(readFileSync(join(folder, "site/index.html"), "utf8"), /answers|secret/);

  const student = await visit({}, (await publish(join(folder, "site"))).address);
  assert.equal(await student.page.title(), title);
  await student.go("Check my work");
  await student.press("Check");
  await student.sees("1 / 4 for homework.scm");
  await student.sees("of <b>2");
  await student.press("Run this example");
  await student.sees(";Value: 7");
  await student.choose("File", "given.scm");
  await student.write("(define base 3)");
  assert.equal(await student.editor.innerText(), "(define base 2)");
});
