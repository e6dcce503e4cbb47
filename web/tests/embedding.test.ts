// The Python API on a real Python of 32 bits that has no threads.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { loadPyodide } from "pyodide";
import { unpack } from "../src/python/unpack";
import { DIST, PYODIDE } from "../tools/places";

const pyodide = await loadPyodide({ indexURL: PYODIDE });
for (const path of readdirSync(DIST, { recursive: true, encoding: "utf8" })) {
  if (path.endsWith(".whl")) unpack(pyodide, readFileSync(join(DIST, path)));
}
pyodide.runPython("from schemely import Interpreter");

test("a time limit ends a loop", () => {
  const looping = 'Interpreter(timeout=0.2).eval("(let loop () (loop))")';
  assert.throws(() => pyodide.runPython(looping), /LimitExceeded: Time limit of 0\.2 s/);
});

test("limits may be larger than a machine word", () => {
  const summing = 'Interpreter(timeout=1e12, max_steps=1 << 70).eval("(apply + (iota 100))")';
  assert.equal(pyodide.runPython(summing), 4950);
});

test("runtime advances", () => {
  const waiting = "(let ((start (runtime))) (let wait () (or (> (runtime) start) (wait))))";
  assert.equal(pyodide.runPython(`Interpreter(max_steps=10**7).eval("${waiting}")`), true);
});
