// Helpers that create, find and update DOM elements. Strings always become text nodes, never HTML.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Sets an element's attributes. The value `true` adds an empty attribute, and `false`, `null` or
 * `undefined` removes the attribute.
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
 * Replaces an element's children. Falsy values in `children` are skipped.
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
 * Finds an element of index.html by its id. Throws if the element is missing or is not a `type`.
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
 * Replaces an element's children like `fill`, but changes only the nodes that differ. That
 * preserves the focus, scroll positions and a click in progress, and keeps a screen reader from
 * repeating unchanged text.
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
 * Calls `action` when a descendant of `element` is clicked, and passes the descendant's `data-key`.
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
 * Enables a button or greys the button out. `aria-disabled` is used because a button with
 * `disabled` loses the focus, and a keyboard user would lose their place.
 * @param {Element} button
 * @param {boolean} usable
 */
export function setEnabled(button, usable) {
  set(button, { "aria-disabled": !usable && "true" });
}

/**
 * Calls `action` when the button with this id is pressed, unless the button is hidden or disabled.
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
 * @param {(string | HTMLElement)[]} headings the text or the whole cell of each column's heading
 * @param {HTMLElement[]} rows
 */
export function table(attributes, headings, rows) {
  const cells = headings.map((it) =>
    typeof it === "string" ? html("th", { scope: "col" }, it) : it,
  );
  const head = html("tr", {}, ...cells);
  return html("table", attributes, html("thead", {}, head), html("tbody", {}, ...rows));
}

/**
 * @param {Attributes} attributes
 * @param {HTMLElement} heading the row's first cell
 * @param {Child[]} contents the content of each further cell
 */
export const tableRow = (attributes, heading, contents) =>
  html("tr", attributes, heading, ...contents.map((it) => html("td", {}, it)));

/**
 * Creates a box that scrolls sideways if its content is too wide, and that a keyboard can scroll.
 * @param {string} label
 * @param {...Child} children
 */
export const scroller = (label, ...children) =>
  html("div", { class: "scroller", role: "region", "aria-label": label, tabindex: 0 }, ...children);

/** @param {string} name */
export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `icons.svg#${name}` }));

/**
 * Creates a button that shows only a cross.
 * @param {string} label the button's name for screen readers
 * @param {() => void} action
 */
export function closeButton(label, action) {
  const button = html("button", { class: "quiet", "aria-label": label }, icon("close"));
  button.addEventListener("click", action);
  return button;
}

/** @param {import("./types.js").SideNumber} side */
export const chip = (side) => html("span", { class: `chip ${side ? "white" : "black"}` });
