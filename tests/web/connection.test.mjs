// Tests that the page retries a request after a lost connection, and reports the real cause.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Site, cell, drop, ignoreFailedRequests, notice, paste, press, says } from "./site.mjs";

const site = await Site.start();
after(() => site.stop());

const cut = (page, route, times) => page.route(`**/api/${route}`, (it) => it.abort(), { times });

test("a move, a hint and a graph each survive a failed request", () =>
  site.visit(async (page, errors) => {
    for (const route of ["line", "move", "values", "study"]) await cut(page, route, 1);
    await cell(page, "c2").click();
    await says(page, /White played|cannot continue/);
    assert.equal(await page.textContent("#status strong"), "Your move");
    await press(page, "Hint");
    await says(page, "Hint:");
    await paste(page, "e6f4e3f6g5d6e7f5c5");
    await page.locator("#graph circle.blunder").first().waitFor();
    ignoreFailedRequests(errors);
  }));

test("Study says that the server is away, and goes on when it is back", () =>
  site.visit(async (page, errors) => {
    await cut(page, "study");
    await paste(page, "f5");
    await page.locator("#outlook", { hasText: "The server does not answer" }).waitFor();
    await page.unroute("**/api/study");
    await page.locator(".valued").first().waitFor();
    ignoreFailedRequests(errors);
  }));

test("a refusal is not asked again", () =>
  site.visit(async (page, errors) => {
    const requests = [];
    page.on("request", (it) => it.url().includes("api/games") && requests.push(it));
    await drop(page, "typo.txt", "f5a1");
    await notice(page, "typo.txt could not be read");
    assert.equal(requests.length, 1);
    ignoreFailedRequests(errors);
  }));

test("a cut connection does not blame a file of games", () =>
  site.visit(async (page, errors) => {
    await cut(page, "games?*");
    await drop(page, "good.txt", "f5d6");
    await notice(page, "The server does not answer");
    assert.doesNotMatch(await page.textContent("#notices"), /could not be read/);
    ignoreFailedRequests(errors);
  }));
