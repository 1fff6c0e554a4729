// A server or a static site in an empty folder, and a browser on its page.
// `REVERSI` names the program.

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
/** A folder to take the page's files from, so that an edit to them needs no build. */
const SOURCES = process.env.REVERSI_WEB;
/** Long enough for the slowest machine: no test measures time. */
const TIMEOUT_MS = 120_000;
const PYODIDE = path.join(import.meta.dirname, "../node_modules/pyodide");

function onPath(program) {
  const folders = process.env.PATH.split(path.delimiter);
  return folders.map((folder) => path.join(folder, program)).find(existsSync);
}

const LAUNCHERS = {
  // The whole browser would draw a toolbar for each test, which costs more than most tests do.
  Chromium: () =>
    chromium.launch({
      executablePath: onPath("chromium-headless-shell"),
      args: ["--disable-gpu", "--disable-quic"],
    }),
  // Playwright is pinned: from 1.65 on, it sends a command that Firefox ESR 153 lacks.
  Firefox: () =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: onPath("firefox-esr"),
      firefoxUserPrefs: { "ui.prefersReducedMotion": 1 },
    }),
};

export const BROWSERS = Object.keys(LAUNCHERS);

export class Site {
  folder = mkdtempSync(path.join(tmpdir(), "reversi-web-"));

  /** `reversi serve` with these flags. */
  static async start(...flags) {
    const site = new Site();
    site.server = spawn(PROGRAM, ["serve", "--port", "0", ...flags], {
      cwd: site.folder,
      stdio: ["ignore", "pipe", "ignore"],
    });
    process.on("exit", () => site.server.kill());
    [site.address] = await once(createInterface(site.server.stdout), "line");
    site.browser = await LAUNCHERS.Chromium();
    return site;
  }

  /**
   * What `reversi site` writes into `site.files`, behind `site.host`. `prepare(site)` may put files
   * into `site.folder`, and returns the command's further words.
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

  /** What the command line prints. */
  run(...words) {
    return execFileSync(PROGRAM, words, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  /**
   * Runs `work` in a new tab, which opens on `view`, or else on the board. It fails if the console
   * shows an error, or a request leaves for an address that begins with none of `allowed`.
   */
  async visit(work, { allowed = [], view, ...options } = {}) {
    const context = await this.browser.newContext({ reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(TIMEOUT_MS);
    if (SOURCES && this.server) {
      await context.route(`${this.address}**`, (route) => this.#fromSources(route));
    }
    const page = await context.newPage();
    const errors = [];
    page.on("console", (it) => it.type() === "error" && errors.push(it.text()));
    page.on("pageerror", (error) => errors.push(error.stack));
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

/** The parts of `index.html` that `reversi site` fills in, in the template and in what it writes. */
const FILLED = [
  [/<!-- site -->/, /<meta http-equiv.*\n.*name="reversi-site".*/],
  [/<title>.*/, /<title>.*/],
  [/<h1>.*/, /<h1>.*/],
];

/** Puts the sources in the place of a written site's own. A page with `--about` stays as written. */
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
  await page.getByRole("radio", { name }).check();
  await page.getByRole("grid", { name: `${name} board` }).waitFor();
}

/** The cells in reading order, as a position writes them. */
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

/** The moves on show, without their numbers and marks. */
export const moves = (page) =>
  page.$$eval("#moves button", (all) => all.map((it) => it.lastChild.data.replace(/\?+$/, "")));

/** Opens the library, and gives each item's title and detail. */
export async function library(page) {
  await open(page, "Library");
  await page
    .locator("#library-view:not([hidden]) [aria-busy=false]")
    .waitFor({ state: "attached" });
  return page.$$eval("#library li p", (all) =>
    all.map(({ children }) => [...children].map((it) => it.textContent).join(": ")),
  );
}

/** Removes the console's complaints about requests that a test has had refused or cut. */
export function ignoreFailedRequests(errors) {
  errors.splice(0, Infinity, ...errors.filter((it) => !it.startsWith("Failed to load resource")));
}

/** Pastes a text on the page itself. */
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

/** Fails on any finding of axe-core's, in light or in dark, which differs only in its colours. */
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
