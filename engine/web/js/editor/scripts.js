// The files of the site's own scripts.

import * as api from "../api.js";
import { fetchSource } from "./address.js";

/**
 * @param {string} name
 * @param {AbortSignal} [signal]
 */
export const fetchScript = (name, signal) =>
  fetchSource(new URL(api.scriptAddress(name), location.href), signal);
