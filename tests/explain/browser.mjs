// Runs the built program, and opens what it writes in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
const program = process.env.NINECELL ?? path.join(root, "build/ninecell");
const dataFolder = path.join(root, "../shared/data");

export const dataPath = (name) => path.join(dataFolder, name);
/** Options for a test that reads real data: without it the test is skipped, but fails in CI. */
export const needsData = {
  skip: !fs.existsSync(dataFolder) && process.env.CI !== "true" && `there is no ${dataFolder}`,
};

export const ninecell = (...args) =>
  execFileSync(program, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26 });

function findChromium() {
  const found = process.env.CHROMIUM ?? process.env.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, "chromium")).find((file) => fs.existsSync(file));
  assert.ok(found, "Put chromium on PATH, or name it in CHROMIUM.");
  return found;
}

export class Browser {
  static async start() {
    const browser = new Browser();
    browser.folder = fs.mkdtempSync(path.join(os.tmpdir(), "ninecell-"));
    browser.chromium = await chromium.launch({
      executablePath: findChromium(),
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
    });
    return browser;
  }

  async stop() {
    await this.chromium.close();
    fs.rmSync(this.folder, { recursive: true });
  }

  /** Writes a temporary file and returns its path. */
  file(name, content) {
    fs.writeFileSync(path.join(this.folder, name), content);
    return path.join(this.folder, name);
  }

  /**
   * Runs a command and hands its page to `use`. Fails if the page logs anything, throws, or asks
   * for anything but itself.
   */
  async open(args, use, options = {}) {
    const output = path.join(this.folder, args[0] === "draw" ? "out.svg" : "out.html");
    ninecell(...args, "-o", output);
    const address = pathToFileURL(output).href;
    const page = await this.chromium.newPage({ offline: true, reducedMotion: "reduce", ...options });
    const complaints = [];
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("request", (request) => request.url() === address || complaints.push(request.url()));
    try {
      await page.goto(address);
      await use(page, fs.statSync(output).size);
      assert.deepEqual(complaints, []);
    } finally {
      await page.close();
    }
  }
}

/** Opens each tab and presses Next until the end, noting what every step says. */
export const walkTabs = (page) => page.evaluate(() => {
  const text = (id) => document.getElementById(id).textContent;
  const count = (id) => Number(text(id).replaceAll(",", ""));
  const read = () => ({
    caption: text("caption"), items: count("items"), candidates: count("candidates"), hits: count("hits"),
  });
  const next = document.getElementById("next");
  return Object.fromEntries([...document.querySelectorAll("[role=tab]")].map((tab) => {
    tab.click();
    document.querySelector("#phases button").click();
    const steps = [read()];
    while (!next.disabled) {
      next.click();
      steps.push(read());
    }
    return [tab.firstChild.textContent, {
      steps,
      end: steps.at(-1),
      story: steps.map((step) => step.caption).join("\n"),
      answer: [...document.querySelectorAll("#answer li")].map((item) => item.textContent),
    }];
  }));
});
