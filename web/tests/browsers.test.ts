// The main paths in Firefox and in WebKit, which Playwright cannot drive as Debian builds them.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { Builder, By, Key, type WebDriver } from "selenium-webdriver";
import { host } from "../tools/host";
import { DIST, ROOT, WEB } from "../tools/places";

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 240_000);
const BROWSERS = {
  firefox: {
    driver: ["geckodriver"],
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } },
  },
  webkit: {
    driver: [
      "xvfb-run",
      "--auto-servernum",
      "--server-args=-screen 0 1400x1000x24",
      "WebKitWebDriver",
    ],
    capabilities: { browserName: "MiniBrowser" },
  },
};

/** What the tests do in a browser. Each step waits for its element. */
function handsOn(browser: WebDriver) {
  const until = async <Found>(what: string, look: () => Promise<Found>) => {
    try {
      // A look can fail while the page reloads itself.
      const tolerant = () => look().catch(() => undefined);
      return (await browser.wait(tolerant, PATIENCE_MS)) as NonNullable<Found>;
    } catch {
      assert.fail(`${what} is not in:\n${await text()}`);
    }
  };
  const text = () => browser.executeScript<string>("return document.body?.innerText ?? ''");
  const find = (by: By) => until(String(by), async () => (await browser.findElements(by))[0]);
  const click = async (by: By) => (await find(by)).click();
  return {
    find,
    click,
    sees: (wanted: string) => until(wanted, async () => (await text()).includes(wanted)),
    idle: () => find(By.css("[data-idle=true]")),
    press: (name: string) => click(By.xpath(`//button[.='${name}']`)),
    choose: (name: string) => click(By.xpath(`//option[.='${name}']`)),
    go: (view: string) => click(By.css(`nav a[href='#${view}']`)),
    async enter(line: string) {
      await click(By.css(".prompt .cm-content"));
      await browser.actions().sendKeys(line, Key.ENTER).perform();
    },
  };
}

async function mainPaths(browser: WebDriver, name: string, address: string): Promise<void> {
  const { find, click, sees, idle, press, choose, go, enter } = handsOn(browser);
  const keep = async (view: string) => {
    // WebKit's driver never answers a request for some views' pictures.
    if (name === "webkit") return;
    mkdirSync(join(WEB, "build/screenshots"), { recursive: true });
    const path = join(WEB, `build/screenshots/${view}-${name}.png`);
    writeFileSync(path, await browser.takeScreenshot(), "base64");
  };
  await browser.manage().window().setRect({ width: 1280, height: 900 });
  await browser.get(address);
  await find(By.css(".solutions li"));
  await press("Run");
  await sees("Evaluated 1682 states.");
  await sees(";Value 2:");

  await enter("(let loop () (loop))");
  await sees("Evaluating (let loop");
  await enter("(* 6 7)");
  await press("Stop it");
  await sees(";Value: 42");
  await keep("code");

  const sound = readFileSync(join(ROOT, "examples/submission.scm"), "utf8");
  const file = join(WEB, "build/wasteful.scm");
  writeFileSync(file, sound.replaceAll("(>= alpha beta)", "#f").replace("(minimax", "(unused"));
  await (await find(By.css("input[type=file]"))).sendKeys(file);
  await find(By.xpath("//option[.='wasteful.scm']"));
  await go("check");
  await press("Check");
  await sees("4 of 5 written, 3 right");
  await keep("check");
  await press("Watch it");
  await press("First wrong step");
  await sees("This is the first wrong step.");
  await keep("watch");

  await go("rate");
  await sees("Worst choice 3");
  await keep("rate");

  await go("prune");
  await click(By.css("button.node"));
  await press("Mark my answers");
  await sees("Pruned leaves");
  await keep("prune");

  await go("play");
  await choose("Sim");
  await find(By.css(".reach"));
  await idle();
  for (const point of [1, 4]) {
    const { x, y, width, height } = await browser.executeScript<DOMRect>(
      `return document.querySelectorAll(".point")[${point}].getBoundingClientRect().toJSON()`,
    );
    const centre = { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
    await browser.actions().move(centre).click().perform();
  }
  await sees("Red has B-E. Blue has");
  await find(By.css(".moves li:nth-child(2)"));
  await keep("play");

  await browser.navigate().refresh();
  await sees("Red has B-E.");
  await go("code");
  await sees("(define (make-node");
}

for (const [name, { driver, capabilities }] of Object.entries(BROWSERS)) {
  test(`the main paths work in ${name}`, { timeout: 2 * PATIENCE_MS }, async (context) => {
    const [server, placeholder] = await Promise.all([host(DIST, 0, "/cs/hw4/"), host(DIST)]);
    const { port } = new URL(placeholder.address);
    placeholder.close();
    const [program = "", ...words] = driver;
    // With no graphics card, WebKit's compositing takes a whole core from Python.
    const env = { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
    // In a group of its own, so that the screen and the browser end with it.
    const child = spawn(program, [...words, `--port=${port}`], {
      detached: true,
      stdio: "ignore",
      env,
    });
    let browser: WebDriver | undefined;
    // If the driver hangs, this ends the command that is waiting for it.
    const end = () => child.pid && child.exitCode === null && process.kill(-child.pid);
    context.signal.addEventListener("abort", end);
    try {
      const address = `http://127.0.0.1:${port}`;
      while (!(await fetch(`${address}/status`).catch(() => false))) {
        assert.equal(child.exitCode, null, `${driver.join(" ")} has ended`);
        await pause(200);
      }
      browser = await new Builder().usingServer(address).withCapabilities(capabilities).build();
      await mainPaths(browser, name, server.address);
    } finally {
      await browser?.quit().catch(() => {});
      context.signal.removeEventListener("abort", end);
      end();
      server.close();
    }
  });
}
