// For the benchmark: prints, as JSON, the bytes of the first load, and for each board the
// milliseconds from each click of a game to champion's reply on the board.

import { Site, chooseBoard, playOut, says, seat } from "./site.mjs";

/** Runs in the page. It gives `null` unless the reply put a second disc on the board. */
function clickAndTime() {
  const board = document.getElementById("board");
  const empty = () => board.querySelectorAll("[data-disc=empty]").length;
  const [before, legal] = [empty(), board.querySelectorAll(".playable")];
  return new Promise((resolve) => {
    const began = performance.now();
    const observer = new MutationObserver(() => {
      const hasReplied = empty() <= before - 2;
      if (!hasReplied && document.getElementById("status").textContent.includes("thinking")) return;
      observer.disconnect();
      // Reading a size makes the browser lay the page out.
      board.getBoundingClientRect();
      resolve(hasReplied ? performance.now() - began : null);
    });
    observer.observe(document.getElementById("moves"), { childList: true });
    legal[legal.length >> 1].dispatchEvent(new MouseEvent("click", { bubbles: true }));
  });
}

const site = await Site.start();
await site.visit(async (page) => {
  await page.waitForLoadState("networkidle");
  const bytes = await page.evaluate(() =>
    performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0),
  );
  await seat(page, "White", "champion");
  const replies = {};
  for (const board of ["8×8", "Hex", "6×6"]) {
    await chooseBoard(page, board);
    await says(page, "Your move");
    const times = [];
    await playOut(page, async () => times.push(await page.evaluate(clickAndTime)));
    replies[board] = times.filter((time) => time !== null);
  }
  console.log(JSON.stringify({ bytes, replies }));
});
await site.stop();
