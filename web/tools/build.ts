// Makes dist/: a folder that any web host can serve as it is.

import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { deflateSync } from "node:zlib";
import { type BuildOptions, buildSync } from "esbuild";
import type { Course, Site } from "../src/site";
import { DIST, PYODIDE, WEB } from "./places";
import { buildPython, type Files } from "./python";

const USAGE = `npm run build -- [--title TEXT] [--starter FILE]... [--rubric FILE]... \
[--assignment NAME|FOLDER] [--dialect NAME] [--out FOLDER]`;
// npm runs this in web/, wherever the user was.
const usersPath = (path: string) => resolve(process.env.INIT_CWD ?? "", path);

const LARGEST = 1_000_000;
const EXAMPLE = "handout.scm";
const encoded = (path: string) => readFileSync(path, "base64");

/** The files that an assignment's folder may need, by their paths. Python picks among them. */
function filesIn(folder: string): Record<string, string> {
  if (!existsSync(join(folder, "rubric.scm"))) {
    throw new Error(
      `--assignment takes search, sim or a folder with a rubric.scm, and not ${folder}.`,
    );
  }
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => !/(^|\/)\./.test(path))
    .filter((path) => {
      const found = statSync(join(folder, path), { throwIfNoEntry: false });
      return found?.isFile() && found.size <= LARGEST;
    });
  return Object.fromEntries(paths.map((path) => [path, encoded(join(folder, path))]));
}

function readChoices() {
  const { values } = parseArgs({
    options: {
      title: { type: "string", default: "schemely" },
      starter: { type: "string", multiple: true, default: [] },
      rubric: { type: "string", multiple: true, default: [] },
      assignment: { type: "string", default: "search" },
      dialect: { type: "string", default: "handout" },
      out: { type: "string", default: DIST },
    },
  });
  const { starter, rubric, out, ...rest } = values;
  const read = (paths: string[]) =>
    Object.fromEntries(paths.map((path) => [basename(path), encoded(usersPath(path))]));
  const isOurs = ["search", "sim"].includes(rest.assignment);
  const [first, ...others] = rubric;
  if (first && !isOurs) throw new Error("A folder has its own rubric, so leave out --rubric.");
  const listed = first ? { ...read(others), "rubric.scm": encoded(usersPath(first)) } : {};
  const folder = isOurs ? listed : filesIn(usersPath(rest.assignment));
  const assignment = isOurs ? rest.assignment : "folder";
  return { choices: { ...rest, assignment, starters: read(starter), folder }, out: usersPath(out) };
}

/** Adds the handout's example. It is what opens, unless the teacher has given files of their own. */
function withExample(course: Course, isFirst: boolean): Course {
  const example = { [EXAMPLE]: readFileSync(join(WEB, EXAMPLE), "utf8") };
  const { starters } = course;
  return { ...course, starters: { ...(isFirst ? {} : starters), ...example, ...starters } };
}

const packages = new Set<string>();

function bundle(entry: string, options: BuildOptions = {}): Files {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: WEB,
    entryPoints: [entry],
    entryNames: "assets/[name]-[hash]",
    outdir: ".",
    format: "esm",
    target: "es2022",
    external: ["node:*", "ws"],
    bundle: true,
    minify: true,
    ...options,
    metafile: true,
    write: false,
  });
  for (const input of Object.keys(metafile.inputs)) {
    packages.add(input.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? "");
  }
  const name = (path: string) => path.slice(WEB.length).replaceAll("\\", "/");
  return Object.fromEntries(outputFiles.map(({ path, contents }) => [name(path), contents]));
}

/** The files, in a folder that is named after their contents. */
function inFolder(stem: string, files: Files): [string, Files] {
  const hash = createHash("sha256");
  for (const bytes of Object.values(files)) hash.update(bytes);
  const folder = `assets/${stem}-${hash.digest("hex").slice(0, 10)}/`;
  return [
    folder,
    Object.fromEntries(Object.entries(files).map(([n, bytes]) => [folder + n, bytes])),
  ];
}

function licences(): string {
  const notices = [...packages]
    .filter(Boolean)
    .sort()
    .map((folder) => {
      const { name, version, license } = JSON.parse(
        readFileSync(join(WEB, folder, "package.json"), "utf8"),
      );
      const files = readdirSync(join(WEB, folder)).filter((file) => /^licen[cs]e/i.test(file));
      const texts = files.map((file) => readFileSync(join(WEB, folder, file), "utf8"));
      return [`${name} ${version} (${license})`, ...texts].join("\n\n");
    });
  const python = "Pyodide holds CPython (PSF-2.0). Each wheel in assets/ holds its own licence.";
  return [...notices, python].join("\n\n----\n\n");
}

function page(site: Site, script: string, style: string): string {
  const escaped = site.course.title.replace(/[<&]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const json = JSON.stringify(site).replaceAll("<", "\\u003c");
  const tags = `<link rel="stylesheet" href="${style}">
    <script type="module" src="${script}"></script>
    <script type="application/json" id="site">${json}</script>`;
  return readFileSync(join(WEB, "index.html"), "utf8")
    .replace(/(?<=<title>)\w+/, () => escaped)
    .replace("<!-- the build's tags -->", () => tags);
}

async function build(): Promise<void> {
  const { choices, out } = readChoices();
  const { pyodide, library, wheels } = await buildPython();
  const prepare = pyodide.pyimport("schemely.frontends.browser.publishing").prepare;
  const { answer, refusal } = JSON.parse(prepare(JSON.stringify(choices)));
  if (refusal) throw new Error(refusal);

  const stock = (name: string) => readFileSync(join(PYODIDE, name));
  const { info } = JSON.parse(stock("pyodide-lock.json").toString());
  const fetched = {
    // Not every host compresses, and some would unpack a file that ended in .gz.
    "pyodide.asm.wasm.zlib": deflateSync(stock("pyodide.asm.wasm")),
    "pyodide-lock.json": Buffer.from(JSON.stringify({ info, packages: {} })),
    "python_stdlib.zip": library,
  };
  const [folder, runtime] = inFolder("pyodide", {
    ...fetched,
    "pyodide.asm.js": stock("pyodide.asm.js"),
  });
  const [, python] = inFolder("wheels", wheels);
  const [app, worker] = [bundle("src/main.tsx"), bundle("src/workers/python.ts")];
  const assets = { ...app, ...worker, ...runtime, ...python };
  const named = (files: Files, ending: string) =>
    Object.keys(files).find((n) => n.endsWith(ending)) ?? "";
  const bytes = Object.values({ ...fetched, ...wheels }).reduce(
    (sum, each) => sum + each.length,
    0,
  );
  const site: Site = {
    course: withExample(
      answer,
      Object.keys({ ...choices.starters, ...choices.folder }).length === 0,
    ),
    runtime: { pyodide: folder, wheels: Object.keys(python), bytes },
    worker: named(worker, ".js"),
    assets: Object.keys(assets),
  };
  const all = {
    ...assets,
    ...bundle("src/workers/service.ts", { entryNames: "service-worker", format: "iife" }),
    "index.html": Buffer.from(page(site, named(app, ".js"), named(app, ".css"))),
    "licences.txt": Buffer.from(licences()),
  };

  // Only an earlier build's own assets are removed, since --out may name any folder.
  mkdirSync(join(out, "assets"), { recursive: true });
  for (const name of readdirSync(join(out, "assets"))) {
    const isOurs = /^(main|python)-\w{8}\.(js|css)$|^(pyodide|wheels)-\w{10}$/.test(name);
    if (isOurs) rmSync(join(out, "assets", name), { recursive: true });
  }
  for (const [name, contents] of Object.entries(all)) {
    mkdirSync(dirname(join(out, name)), { recursive: true });
    writeFileSync(join(out, name), contents);
  }
  const size = Object.values(all).reduce((sum, each) => sum + each.length, 0);
  console.log(`Built ${out} (${(size / 1e6).toFixed(1)} MB).`);
  const published = Object.keys(site.course.folder).join(", ");
  if (published) console.log(`Marking needs these, so any visitor can read them: ${published}.`);
}

await build().catch((error) => {
  console.error(`The page was not built: ${error.message}`);
  if (String(error.code).startsWith("ERR_PARSE_ARGS")) console.error(`Usage: ${USAGE}`);
  process.exitCode = 2;
});
