// A student at the page, as the tests see one. The page is in a subfolder of a plain host.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { launch } from "../tools/chromium";
import { host } from "../tools/host";
import { DIST, ROOT } from "../tools/places";

// Only a failing test waits this long, so it is ample for a busy machine.
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 240_000);

export const projectFile = (path: string) => readFileSync(join(ROOT, path), "utf8");
export const SOUND = projectFile("examples/submission.scm");
/** Its alpha-beta never cuts off. */
export const WASTEFUL = SOUND.replaceAll("(>= alpha beta)", "#f");

const browser = await launch();
const hosts: { close(): void }[] = [];
const complaints: string[] = [];

after(async () => {
  await browser.close();
  for (const each of hosts) each.close();
  assert.deepEqual(complaints, []);
});

export async function publish(folder = DIST) {
  const server = await host(folder, 0, "/cs/hw4/");
  hosts.push(server);
  return server;
}

/** Opens the page in a new profile. Any uncaught error, or request elsewhere, fails the tests. */
export async function visit(options: BrowserContextOptions = {}, address?: string) {
  const home = address ?? (await publish()).address;
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  context.on("weberror", (error) => complaints.push(String(error.error().stack)));
  context.on("request", (request) => {
    const isOurs = [home, "blob:", "data:"].some((start) => request.url().startsWith(start));
    if (!isOurs) complaints.push(request.url());
  });
  return new Student(await context.newPage(), home).arrive();
}

export class Student {
  readonly editor: Locator;
  readonly prompt: Locator;
  readonly log: Locator;

  constructor(
    readonly page: Page,
    readonly address: string,
  ) {
    this.editor = page.getByRole("textbox", { name: "Your file" });
    this.prompt = page.getByRole("textbox", { name: "The prompt" });
    this.log = page.getByRole("log");
    // Playwright takes a moment to start catching these, and would miss the first.
    page.on("filechooser", () => {});
  }

  async arrive(): Promise<this> {
    await this.page.goto(this.address, { waitUntil: "commit" });
    return this.ready();
  }

  async ready(): Promise<this> {
    await this.page.locator(".solutions li").first().waitFor({ state: "attached" });
    return this;
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.ready();
  }

  async secondTab(): Promise<Student> {
    return new Student(await this.page.context().newPage(), this.address).arrive();
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Presses a button, and waits for all that it starts. */
  async press(name: string | RegExp): Promise<void> {
    await this.button(name).first().click();
    await this.idle();
  }

  async idle(): Promise<void> {
    await this.page.locator("[data-idle=true]").waitFor();
  }

  async go(view: string): Promise<void> {
    await this.page.getByRole("link", { name: view }).click();
    await this.page.locator("[aria-current=page]", { hasText: view }).waitFor();
  }

  async choose(label: string, option: string): Promise<void> {
    await this.page.getByRole("combobox", { name: label }).selectOption({ label: option });
  }

  async write(text: string): Promise<void> {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  async run(text: string): Promise<void> {
    await this.write(text);
    await this.press("Run");
  }

  async enter(text: string): Promise<void> {
    await this.prompt.focus();
    await this.page.keyboard.insertText(text);
    await this.page.keyboard.press("Enter");
  }

  /** Waits for a text to be visible. */
  async sees(text: string | RegExp, within: Locator | Page = this.page): Promise<void> {
    try {
      await within.getByText(text).filter({ visible: true }).first().waitFor();
    } catch {
      assert.fail(`${text} is not in:\n${await this.page.locator("body").innerText()}`);
    }
  }

  get fileName(): Promise<string> {
    return this.page.getByRole("combobox", { name: "File" }).inputValue();
  }

  /** Sets a field's text, as a paste would, and waits for all that follows. */
  async fill(label: string, text: string): Promise<void> {
    const field = this.page.getByRole("textbox", { name: label });
    await field.fill(text);
    await field.blur();
    await this.idle();
  }

  async play(game: string, opponent?: string): Promise<void> {
    await this.go("Play");
    await this.choose("Game", game);
    await this.idle();
    if (opponent) await this.choose("Opponent", opponent);
    await this.idle();
  }

  /** Opens a file from the disk, and waits until it is in the editor. */
  async receive(name: string, text: string): Promise<void> {
    await this.open(name, text);
    await this.sees(text.split("\n")[0] ?? "", this.editor);
  }

  async download(button: string): Promise<{ name: string; text: string }> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
  }

  async open(name: string, contents: Buffer | string): Promise<void> {
    const buffer = typeof contents === "string" ? Buffer.from(contents) : contents;
    const [picker] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.button("Open").click(),
    ]);
    await picker.setFiles({ name, buffer, mimeType: "text/plain" });
  }
}
