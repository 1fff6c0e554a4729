// Helpers that use the Editor view as a student does.

import { open, press } from "./site.mjs";

/** Types a file name into the open dialog, submits the dialog, and waits for it to close. */
export async function submit(page, name, action) {
  await page.getByLabel("File name").fill(name);
  await page.getByRole("dialog").getByRole("button", { name: action }).click();
  await page.getByRole("dialog").waitFor({ state: "hidden" });
}

export async function pasteCode(page, name, source) {
  await open(page, "Editor");
  await press(page, "Paste code");
  await page.getByLabel("The bot’s code").fill(source);
  await submit(page, name, "Add");
}

/** Waits until a test that has begun has checked and reviewed the bot, and returns the verdict. */
export async function verdict(page) {
  await page.locator("#test-report[aria-busy=false] .finding").first().waitFor();
  return page.textContent("#verdict");
}

export async function runTest(page) {
  await press(page, "Test");
  return verdict(page);
}

export const openTab = (page, name) => page.getByRole("tab", { name }).click();
