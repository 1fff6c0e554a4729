// What all the monkey's modules share. The modules in this folder run in the page.

export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

/** Imports one of the page's own modules, such as `library/storage.js`. */
export const pageModule = (name) => import(new URL(`js/${name}`, location).href);

/**
 * What the monkey knows. The test carries these notes across reloads and from tab to tab. Each
 * value except `seed` is a set, held as an object's keys, so that two tabs' notes can be merged.
 */
export const notes = { seed: 1 };

/** Adds `fact` to the set of notes called `topic`. */
export const note = (topic, fact) => ((notes[topic] ??= {})[fact] = true);
export const isNoted = (topic, fact) => Boolean(notes[topic]?.[fact]);
export const noted = (topic) => Object.keys(notes[topic] ?? {});

export const random = () => (notes.seed = (notes.seed * 48271) % 2147483647) / 2147483647;
export const pick = (items) => items[Math.floor(random() * items.length)];
