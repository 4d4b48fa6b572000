// Runs the built program, and opens what it writes in a headless browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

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

const LAUNCHES = {
  chromium: {
    browser: "chrome",
    args: [
      "--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      // Its sandbox refuses to start as root.
      ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
    ],
  },
  "firefox-esr": { browser: "firefox", extraPrefsFirefox: { "network.dns.disabled": true } },
};
export const BROWSERS = Object.keys(LAUNCHES);
export const PHONE = { width: 390, height: 720, hasTouch: true };

function findProgram(name) {
  const found = process.env[name.replace("-", "_").toUpperCase()] ?? process.env.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, name)).find((file) => fs.existsSync(file));
  assert.ok(found, `Put ${name} on PATH.`);
  return found;
}

export class Browser {
  static async start(name) {
    const browser = new Browser();
    const launch = LAUNCHES[name];
    browser.folder = fs.mkdtempSync(path.join(os.tmpdir(), "ninecell-"));
    browser.program = await puppeteer.launch({ ...launch, executablePath: findProgram(name), timeout: 120_000 });
    return browser;
  }

  async stop() {
    await this.program.close();
    fs.rmSync(this.folder, { recursive: true });
  }

  /** Writes a temporary file and returns its path. */
  file(name, content) {
    fs.writeFileSync(path.join(this.folder, name), content);
    return path.join(this.folder, name);
  }

  /** Runs a command and hands its page to `use`. */
  open(args, use, viewport) {
    const output = path.join(this.folder, args[0] === "draw" ? "out.svg" : "out.html");
    ninecell(...args, "-o", output);
    return this.visit(pathToFileURL(output).href, (page) => use(page, fs.statSync(output).size), viewport);
  }

  /** Fails if the page logs anything, throws, or asks for anything that does not lie beside it. */
  async visit(address, use, viewport = { width: 1280, height: 800 }) {
    const page = await this.program.newPage();
    const own = address.startsWith("file:") ? address.split("#")[0] : new URL(address).origin;
    const complaints = [];
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("request", (request) => {
      if (![own, "data:"].some((start) => request.url().startsWith(start))) complaints.push(request.url());
    });
    page.setDefaultTimeout(60_000);
    try {
      await page.setViewport(viewport);
      await page.goto(address);
      await use(page);
      assert.deepEqual(complaints, []);
    } finally {
      await page.close();
    }
  }
}

export const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent);
export const textsOf = (page, selector) => page.$$eval(selector, (all) => all.map((one) => one.textContent));
export const countOf = async (page, selector) => Number((await textOf(page, selector)).replaceAll(",", ""));
export const boxOf = (page, selector) => page.$eval(selector, (one) => one.getBoundingClientRect().toJSON());

export async function press(page, key, times = 1) {
  for (let i = 0; i < times; i++) await page.keyboard.press(key);
}

export const slide = (page, selector, value) => page.$eval(selector, (slider, to) => {
  slider.value = to;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}, value);

/** The address follows the page after a moment. */
export const addressWith = (page, text) => page.waitForFunction((part) => location.hash.includes(part), {}, text);

/** Those of the visible controls that are too small for a finger. */
export const smallControls = (page) => page.$$eval("button, select, input", (all) =>
  all.filter((one) => one.offsetParent && one.getBoundingClientRect().height < 38).map((one) => one.id || one.textContent));

/** Opens each tab and presses Next until the end, noting what every step says. */
export const walkTabs = (page) => page.evaluate(() => {
  const text = (id) => document.getElementById(id).textContent;
  const count = (id) => Number(text(id).replaceAll(",", ""));
  const read = () => ({
    caption: text("caption"), items: count("items"), candidates: count("candidates"), hits: count("hits"),
    visited: count("visited"), question: text("question"),
    labels: [...document.querySelectorAll("#stage .label")].map((label) => label.textContent),
    styles: [...document.querySelectorAll("#stage > [class]")].map((shape) => shape.classList[0]),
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
      end: read(),
      story: steps.map((step) => step.caption).join("\n"),
      answer: [...document.querySelectorAll("#answer li")].map((item) => item.textContent),
    }];
  }));
});
