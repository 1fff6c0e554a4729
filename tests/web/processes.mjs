// Reads from Linux's /proc the CPU time of the browsers that this test process has started.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** A busy thread uses more clock ticks than this in half a second, even on a loaded machine. */
const MAX_IDLE_TICKS = 3;
const TRIES = 120;

function status(id) {
  try {
    const fields = readFileSync(`/proc/${id}/stat`, "utf8").split(") ").at(-1).split(" ");
    return [{ id, parent: Number(fields[1]), ticks: Number(fields[11]) + Number(fields[12]) }];
  } catch {
    // The process has just exited.
    return [];
  }
}

function descendants() {
  const all = readdirSync("/proc").map(Number).filter(Boolean).flatMap(status);
  const below = (id) => all.flatMap((it) => (it.parent === id ? [it, ...below(it.id)] : []));
  return below(process.pid);
}

/** Waits until all of this process's descendants, which include the browsers, are idle. */
export async function waitUntilIdle() {
  for (let tries = 0; tries < TRIES; tries++) {
    const before = new Map(descendants().map(({ id, ticks }) => [id, ticks]));
    await sleep(500);
    const rests = ({ id, ticks }) => ticks - (before.get(id) ?? 0) <= MAX_IDLE_TICKS;
    if (descendants().every(rests)) return;
  }
  assert.fail("the browser goes on using the CPU");
}
