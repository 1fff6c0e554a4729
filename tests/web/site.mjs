// The test harness: starts a server or writes a static site in a temporary folder, and opens the
// page in a browser. The environment variable `REVERSI` gives the path of the program.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";

import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

import { Host } from "./host.mjs";

const PROGRAM = process.env.REVERSI ?? path.join(import.meta.dirname, "../../target/debug/reversi");
/** If set, the page's files are read from this folder, so that editing them needs no rebuild. */
const SOURCES = process.env.REVERSI_WEB;
/**
 * The timeout of each browser action, long enough for the slowest machine. No test checks speed.
 */
const TIMEOUT_MS = 120_000;
const PYODIDE = path.join(import.meta.dirname, "../node_modules/pyodide");

function onPath(program) {
  const folders = process.env.PATH.split(path.delimiter);
  return folders.map((folder) => path.join(folder, program)).find(existsSync);
}

const LAUNCHERS = {
  // Use the headless shell. Full Chromium draws a toolbar for each test, which takes longer than
  // most tests.
  Chromium: () =>
    chromium.launch({
      executablePath: onPath("chromium-headless-shell"),
      args: ["--disable-gpu", "--disable-quic"],
    }),
  // Playwright's version is pinned, since 1.65 and later send a command that Firefox ESR 153 lacks.
  Firefox: () =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: onPath("firefox-esr"),
      firefoxUserPrefs: { "ui.prefersReducedMotion": 1 },
    }),
};

/**
 * Runs in the page, and gives its games the seeds `first`, `first + 1` and so on. The page draws a
 * seed as a single 32-bit number. Its ids are longer, and stay random so that they stay unique.
 */
function fixSeeds(first) {
  const draw = crypto.getRandomValues.bind(crypto);
  let seed = first;
  crypto.getRandomValues = (array) => (array.byteLength === 4 ? array.fill(seed++) : draw(array));
}

function collectErrors(page, errors) {
  page.on("console", (it) => it.type() === "error" && errors.push(it.text()));
  page.on("pageerror", (error) => errors.push(error.stack));
}

/** Opens `address` in another tab of `page`'s browser, whose errors are added to `errors`. */
export async function newTab(page, address, errors) {
  const tab = await page.context().newPage();
  collectErrors(tab, errors);
  await tab.goto(address);
  await tab.locator("#startup").waitFor({ state: "detached" });
  return tab;
}

export const BROWSERS = Object.keys(LAUNCHERS);

export class Site {
  folder = mkdtempSync(path.join(tmpdir(), "reversi-web-"));

  /** Starts `reversi serve` with these flags, and launches Chromium. */
  static start(...flags) {
    return Site.startIn("Chromium", ...flags);
  }

  static async startIn(browser, ...flags) {
    const site = new Site();
    site.server = spawn(PROGRAM, ["serve", "--port", "0", ...flags], {
      cwd: site.folder,
      stdio: ["ignore", "pipe", "ignore"],
    });
    process.on("exit", () => site.server.kill());
    [site.address] = await once(createInterface(site.server.stdout), "line");
    site.browser = await LAUNCHERS[browser]();
    return site;
  }

  /**
   * Runs `reversi site` into `site.files`, and serves that folder from `site.host`. `prepare(site)`
   * may put files into `site.folder`, and returns extra arguments for the command.
   */
  static async written(prepare = () => [], { browser = "Chromium" } = {}) {
    const site = new Site();
    site.files = path.join(site.folder, "site");
    site.run("site", site.files, "--pyodide", PYODIDE, ...(await prepare(site)));
    if (SOURCES) overlay(site.files);
    site.browser = await LAUNCHERS[browser]();
    site.host = await Host.start(site.files);
    site.address = site.host.address;
    return site;
  }

  async stop() {
    await this.browser.close();
    await this.host?.stop();
    if (this.server?.kill()) await once(this.server, "exit");
    rmSync(this.folder, { recursive: true });
  }

  async #fromSources(route) {
    const name = route.request().url().slice(this.address.length) || "index.html";
    const file = path.join(SOURCES, name);
    return existsSync(file) ? route.fulfill({ path: file }) : route.continue();
  }

  /** Runs `reversi` with these arguments in the site's folder, and returns its stdout. */
  run(...words) {
    return execFileSync(PROGRAM, words, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  /**
   * Runs `work` in a new tab, opened on `view` or else on the board. The visit fails if the console
   * shows an error, or if the page requests an outside URL that starts with none of `allowed`.
   * The tab's first game has the seed `seed`, so that a test plays the same games in every run.
   */
  async visit(work, { allowed = [], view, seed = 1, ...options } = {}) {
    const context = await this.browser.newContext({ reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(TIMEOUT_MS);
    await context.addInitScript(fixSeeds, seed);
    if (SOURCES && this.server) {
      await context.route(`${this.address}**`, (route) => this.#fromSources(route));
    }
    const page = await context.newPage();
    const errors = [];
    collectErrors(page, errors);
    const isLocal = (url) => [this.address, "blob:", ...allowed].some((it) => url.startsWith(it));
    page.on("request", (it) => isLocal(it.url()) || errors.push(it.url()));
    try {
      await page.goto(view ? `${this.address}#${view}` : this.address);
      if (view) await page.locator("#startup").waitFor({ state: "detached" });
      else await page.getByRole("grid").waitFor();
      await work(page, errors);
      assert.deepEqual(errors, []);
    } finally {
      await context.close();
    }
  }
}

/**
 * The parts of `index.html` that `reversi site` fills in. Each pair of patterns matches the part in
 * the template and in the written site.
 */
const FILLED = [
  [/<!-- site -->/, /<meta http-equiv.*\n.*name="reversi-site".*/],
  [/<title>.*/, /<title>.*/],
  [/<h1>.*/, /<h1>.*/],
];

/**
 * Copies the files of `REVERSI_WEB` over a written site. An `index.html` that was written with
 * `--about` is left unchanged.
 */
function overlay(files) {
  const index = path.join(files, "index.html");
  const written = readFileSync(index, "utf8");
  cpSync(SOURCES, files, { recursive: true });
  if (!written.includes("<!-- about -->")) return writeFileSync(index, written);
  const fill = (html, [blank, filled]) => html.replace(blank, () => written.match(filled)[0]);
  writeFileSync(index, FILLED.reduce(fill, readFileSync(index, "utf8")));
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const open = (page, view) => page.getByRole("link", { name: view, exact: true }).click();
export const says = (page, text) => page.locator("#status", { hasText: text }).waitFor();
export const notice = (page, text) => page.locator(".notice", { hasText: text }).waitFor();
export const names = (page) => page.locator(".who b").allTextContents();
export const cell = (page, name) => page.locator(`.cell[data-key="${name}"]`);
export const seat = (page, colour, bot) =>
  page.getByLabel(colour, { exact: true }).selectOption(bot);

export async function chooseBoard(page, name) {
  await page.getByRole("radio", { name }).click();
  await page.getByRole("grid", { name: `${name} board` }).waitFor();
}

/** The board as a string of X, O and -, in reading order. */
export function discs(page) {
  return page.$$eval(".cell", (cells) =>
    cells.map(({ dataset }) => ({ black: "X", white: "O", empty: "-" })[dataset.disc]).join(""),
  );
}

/** Waits until the board has this many discs. */
export function holds(page, count) {
  const counted = (count) =>
    document.querySelectorAll(".cell:not([data-disc=empty])").length === count;
  return page.waitForFunction(counted, count);
}

/** Calls `move` on each of the person's turns, until the game is over. */
export async function playOut(page, move) {
  for (;;) {
    await says(page, /^Your move|wins? \d|^A draw/);
    if ((await page.locator(".playable").count()) === 0) return;
    const moves = await page.locator("#moves li").count();
    await move();
    await page.locator("#moves li").nth(moves).waitFor();
  }
}

/** The displayed moves, without their numbers, their times and their ? or ?? marks. */
export const moves = (page) =>
  page.$$eval("#moves .chip", (all) => all.map((it) => it.nextSibling.data.replace(/\?+$/, "")));

/** Waits until the Library view is open and has listed its items. */
export const libraryLoaded = (page) =>
  page.locator("#library-view:not([hidden]) [aria-busy=false]").waitFor({ state: "attached" });

/** Opens the library, and returns each item's title and detail. */
export async function library(page) {
  await open(page, "Library");
  await libraryLoaded(page);
  return page.$$eval("#library li p", (all) =>
    all.map(({ children }) => [...children].map((it) => it.textContent).join(": ")),
  );
}

/** Removes the console errors that match any of `patterns`, for a test that expects them. */
export function ignoreErrors(errors, ...patterns) {
  const others = errors.filter((error) => !patterns.some((pattern) => pattern.test(error)));
  errors.splice(0, Infinity, ...others);
}

export const ignoreFailedRequests = (errors) => ignoreErrors(errors, /^Failed to load resource/);

/** Presses a button that downloads a file, and returns the file's name and text. */
export async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return [file.suggestedFilename(), readFileSync(await file.path(), "utf8")];
}

/** Pastes text on the page, outside any field. */
export async function paste(page, text) {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, text);
}

export async function drop(page, name, source) {
  const dataTransfer = await page.evaluateHandle(
    ([name, source]) => {
      const transfer = new DataTransfer();
      transfer.items.add(
        new File([typeof source === "string" ? source : new Uint8Array(source)], name),
      );
      return transfer;
    },
    [name, source],
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

/**
 * Runs axe-core's accessibility checks, and fails on any violation. The dark theme differs only in
 * its colours, so it gets only the colour checks.
 */
export async function audit(page) {
  await page.evaluate(axe.source);
  const schemes = { dark: { runOnly: ["color-contrast", "link-in-text-block"] }, light: {} };
  for (const [colorScheme, rules] of Object.entries(schemes)) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate((rules) => globalThis.axe.run(rules), rules);
    const findings = violations.flatMap(({ id, nodes }) => nodes.map((it) => `${id}: ${it.html}`));
    assert.deepEqual(findings, []);
  }
}
