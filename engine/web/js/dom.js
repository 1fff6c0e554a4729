// Making and finding elements. A string only ever becomes a text node, never markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Sets attributes. `true` makes one present, and `false` or nothing absent.
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : String(value);
    if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}

/**
 * Gives an element these children, leaving out those that are falsy.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  set(element, attributes);
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  set(element, attributes);
  fill(element, ...children);
  return element;
}

/**
 * An element of index.html.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new TypeError(`#${id} is missing`);
  return /** @type {T} */ (/** @type {Element} */ (element));
}

/**
 * As `fill`, but it changes only what differs. So the focus, a scroll position or a click that is
 * half done survive, and a screen reader repeats nothing.
 * @param {Element} element
 * @param {...Child} children
 */
export function update(element, ...children) {
  morphChildren(element, html("div", {}, ...children));
}

/**
 * @param {Element} element
 * @param {Element} model
 */
function morphChildren(element, model) {
  const [olds, news] = [[...element.childNodes], [...model.childNodes]];
  olds.slice(news.length).forEach((old) => old.remove());
  news.forEach((next, index) =>
    index < olds.length ? morph(olds[index], next) : element.append(next),
  );
}

/**
 * @param {ChildNode} node
 * @param {ChildNode} model
 */
function morph(node, model) {
  if (node.isEqualNode(model)) return;
  if (!(node instanceof Element && model instanceof Element) || node.tagName !== model.tagName) {
    node.replaceWith(model);
    return;
  }
  for (const name of new Set([...node.getAttributeNames(), ...model.getAttributeNames()])) {
    const value = model.getAttribute(name);
    // The content security policy refuses styles that are set as an attribute.
    if (name === "style" && node instanceof HTMLElement) node.style.cssText = value ?? "";
    else set(node, { [name]: value });
  }
  morphChildren(node, model);
}

/**
 * Calls `action` with the `data-key` of whatever is clicked within an element.
 * @param {Element} element
 * @param {(key: string) => void} action
 */
export function onChoice(element, action) {
  element.addEventListener("click", ({ target }) => {
    const key = target instanceof Element && target.closest("[data-key]")?.getAttribute("data-key");
    if (key) action(key);
  });
}

/**
 * Greys a button out. Unlike a disabled one it keeps the focus, so a keyboard keeps its place.
 * @param {Element} button
 * @param {boolean} usable
 */
export function setEnabled(button, usable) {
  set(button, { "aria-disabled": !usable && "true" });
}

/**
 * Calls `action` when a button is pressed, unless it is hidden or greyed out.
 * @param {string} id
 * @param {(event: MouseEvent) => void} action
 */
export function onPress(id, action) {
  const button = byId(id);
  button.addEventListener("click", (event) => {
    if (button.checkVisibility() && !button.hasAttribute("aria-disabled")) action(event);
  });
}

/**
 * @param {Attributes} attributes
 * @param {string[]} headings
 * @param {HTMLElement[]} rows
 */
export function table(attributes, headings, rows) {
  const head = html("tr", {}, ...headings.map((it) => html("th", { scope: "col" }, it)));
  return html("table", attributes, html("thead", {}, head), html("tbody", {}, ...rows));
}

/**
 * A box that scrolls sideways if it must, by keyboard too.
 * @param {string} label
 * @param {...Child} children
 */
export const scroller = (label, ...children) =>
  html("div", { class: "scroller", role: "region", "aria-label": label, tabindex: 0 }, ...children);

/** @param {string} name */
export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `icons.svg#${name}` }));

/** @param {import("./types.js").Side} side */
export const chip = (side) => html("span", { class: `chip ${side ? "white" : "black"}` });
