// Helpers that operate the Tournament view through its controls.

import { press } from "./site.mjs";

export const finished = (page) => page.getByRole("link", { name: "Download the record" }).waitFor();
export const entrant = (page, bot) => page.locator(`#entry-bots input[value="${bot}"]`);
export const extent = (page) => page.textContent("#results-extent");

/** The extent of a match that `startEndless` has started, once a game has been played. */
export const ENDLESS = /^[1-9][\d,]* of 500,000 games/;

/**
 * Starts a match that runs far longer than any test. It needs a slow bot, since the quickest bots
 * play 500,000 games in a second or two.
 */
export async function startEndless(page) {
  await entrant(page, "stable").uncheck();
  await entrant(page, "mcts").check();
  await page.getByLabel("Games per pairing").fill("500000");
  await press(page, "Play 500,000 games");
  await page.locator("#results-extent", { hasText: ENDLESS }).waitFor();
}

export async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  return { name: file.suggestedFilename(), path: await file.path() };
}

/**
 * Fills in the form through `sessionStorage`, which unlike the checkboxes can enter a bot many
 * times.
 */
export async function prepare(page, entry) {
  await page.evaluate(
    async (entry) => {
      const { forTab } = await import(new URL("js/store.js", location).href);
      forTab("entry").write(entry);
    },
    { game: "6x6", seed: "1", plies: 0, ...entry },
  );
  await page.reload();
  await page.locator("#entry-start", { hasText: "Play" }).waitFor();
}

/**
 * Plays a round robin of 300 bots, and returns the size in bytes of the server's largest response.
 */
export async function largestUpdate(page) {
  await prepare(page, { bots: Array(300).fill("random"), games: 1 });
  const answers = [];
  page.on("requestfinished", async (request) => {
    if (!request.url().includes("/api/tournaments")) return;
    answers.push({ url: request.url(), sizes: request.sizes() });
  });
  await press(page, "Play 44,850 games");
  await finished(page);
  await page.locator("#games button").waitFor();
  page.removeAllListeners("requestfinished");
  // Leave out the last download of the record, which is the complete copy for the library.
  const whole = answers.findLast(({ url }) => url.endsWith("/record"));
  const sizes = await Promise.all(answers.filter((it) => it !== whole).map((it) => it.sizes));
  return Math.max(...sizes.map((it) => it.responseBodySize));
}
