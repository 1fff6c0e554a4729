// The bots that play from their addresses on other hosts. The page cannot read such a bot's code,
// so it stores only the address. The address is also the bot's name. No other bot can have that
// name, because a file's name has no slashes.

/** @import { Slot } from "./store.js" */
/** @import { BotListing } from "./types.js" */
import { forBrowser } from "./store.js";

const FORMAT = 1;

/** @type {Slot<{ format: number, addresses: unknown }>} */
const slot = forBrowser("reversi.addresses");
/** @type {string[] | undefined} The addresses, if the browser has refused to store them. */
let unsaved;

/**
 * This must match `is_address` in `engine/browser/src/languages.rs`.
 * @param {unknown} name
 */
export const isAddress = (name) => typeof name === "string" && /^https?:\/\//.test(name);

/** @returns {string[]} */
export function list() {
  const { format, addresses } = slot.read() ?? {};
  const isKnown = format === FORMAT && Array.isArray(addresses);
  return unsaved ?? (isKnown ? addresses.filter(isAddress) : []);
}

/** @returns {BotListing[]} */
export const listings = () =>
  list().map((name) => ({
    name,
    origin: "address",
    about: "Plays from its address. Its errors have no line numbers.",
    games: ["hex"],
  }));

/**
 * Returns whether the browser stored the address. If not, the bot is listed until a reload.
 * @param {string} address
 */
export const add = (address) => write([...new Set([...list(), address])]);

/** @param {string} address */
export const remove = (address) => write(list().filter((it) => it !== address));

/**
 * Data in an unknown format is never overwritten.
 * @param {string[]} addresses
 */
function write(addresses) {
  const isKnown = (slot.read()?.format ?? FORMAT) === FORMAT;
  const isSaved = isKnown && slot.write({ format: FORMAT, addresses });
  unsaved = isSaved ? undefined : addresses;
  return isSaved;
}
