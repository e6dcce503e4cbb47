// Makes the Python half of the page: Pyodide and the wheels, with their bytecode already compiled.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { loadPyodide } from "pyodide";
import { PACKAGES, unpack } from "../src/python/unpack";
import { PYODIDE, ROOT, WEB } from "./places";

export type Files = Record<string, Uint8Array>;

const BUILD = join(WEB, "build");
const IS_WINDOWS = process.platform === "win32";
// What only the terminal and the commands import.
const NOT_NEEDED = /^(prompt.toolkit|pygments|rich|markdown.it.py|platformdirs|watchfiles)\b/i;

function pip(...words: string[]): void {
  const venv = join(BUILD, "venv");
  const python = join(venv, IS_WINDOWS ? "Scripts/python.exe" : "bin/python");
  const run = (program: string, ...rest: string[]) =>
    execFileSync(program, rest, { stdio: "inherit" });
  if (!existsSync(python)) {
    run(process.env.PYTHON ?? (IS_WINDOWS ? "python" : "python3"), "-m", "venv", venv);
  }
  run(python, "-m", "pip", "--quiet", "--disable-pip-version-check", ...words);
}

/** Builds schemely's wheel, and fetches those that it needs. */
function gatherWheels(): Files {
  const folder = join(BUILD, "wheels");
  const gathered = (): Files =>
    Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT);
  const needs = Object.values(gathered())
    .flatMap((wheel) => Object.entries(unzipSync(wheel)))
    .filter(([name]) => name.endsWith(".dist-info/METADATA"))
    .flatMap(([, text]) => strFromU8(text).match(/(?<=^Requires-Dist: )[^;\n]+$/gm) ?? [])
    .filter((need) => !NOT_NEEDED.test(need));
  const pure = ["--only-binary=:all:", "--platform=any", "--python-version=3.12"];
  pip("download", ...pure, "--dest", folder, ...needs);
  return gathered();
}

/** The wheels and the standard library, and a Pyodide in which they are installed. */
export async function buildPython() {
  const pyodide = await loadPyodide({ indexURL: PYODIDE });
  const plain = gatherWheels();
  for (const wheel of Object.values(plain)) unpack(pyodide, wheel);
  pyodide.runPython(readFileSync(join(WEB, "tools/precompile.py"), "utf8"));
  const repacked = (how: string, archive: Uint8Array): Uint8Array => {
    pyodide.FS.writeFile("/tmp/before.zip", archive);
    pyodide.globals.get(how)("/tmp/before.zip", "/tmp/after.zip", PACKAGES);
    return pyodide.FS.readFile("/tmp/after.zip");
  };
  const wheels = Object.entries(plain).map(([name, wheel]) => [name, repacked("wheel", wheel)]);
  const library = repacked("library", readFileSync(join(PYODIDE, "python_stdlib.zip")));
  return { pyodide, library, wheels: Object.fromEntries(wheels) as Files };
}
