// Builds elements without ever parsing text as markup, and talks to the server.

/**
 * Strings and numbers become text; null, undefined and false are left out; arrays are flattened.
 * @typedef {Node | string | number | null | undefined | false} Leaf
 * @typedef {Leaf | readonly (Leaf | readonly Leaf[])[]} Child
 */
/**
 * A function under `onclick` and the like listens; `style` is an object of CSS properties; true is an empty attribute,
 * and null, undefined and false are none. Under `aria-` names, true and false are spelled out.
 * @typedef {Record<string, string | number | boolean | null | undefined | Record<string, string | number>
 *   | ((event: any) => unknown)>} Attributes
 */

/** @param {Child[]} children */
function nodes(children) {
  const leaves = /** @type {Leaf[]} */ (children.flat(2));
  return leaves.filter((leaf) => leaf !== null && leaf !== undefined && leaf !== false)
    .map((leaf) => (leaf instanceof Node ? leaf : String(leaf)));
}

/**
 * Replaces the children of an element.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const node of nodes(children)) fragment.append(node);
  element.replaceChildren(fragment);
  return element;
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 */
function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (typeof value === 'function') element.addEventListener(name.slice(2), value);
    else if (typeof value === 'object') {
      for (const [property, setting] of Object.entries(value)) element.style.setProperty(property, String(setting));
    } else if (typeof value !== 'boolean' || name.startsWith('aria-')) element.setAttribute(name, String(value));
    else if (value) element.setAttribute(name, '');
  }
  return element;
}

/**
 * An HTML element: `h('button', { class: 'primary', onclick: start }, 'Start')`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(setAttributes(document.createElement(tag), attributes), ...children);
}

/**
 * Likewise an SVG element.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(setAttributes(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes), ...children);
}

/**
 * An element that the page must have.
 * @param {string} id
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * Gets JSON, or posts `body` for it: a Blob as it is, anything else as JSON. Throws the server's words if it refuses.
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function fetchJson(path, body) {
  const post = { method: 'POST', body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(path, body === undefined ? {} : post);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * The JSON that `standalone_page` put into this page; null in a page from the server.
 * @returns {any}
 */
export function embeddedData() {
  return JSON.parse(document.getElementById('embedded-data')?.textContent ?? 'null');
}

/**
 * Puts text on the clipboard, also where the page's origin is not trusted with `navigator.clipboard`.
 * @param {string} text
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const focused = document.activeElement;
    const area = h('textarea', { class: 'visually-hidden' }, text);
    (document.querySelector('dialog[open]') ?? document.body).append(area);
    area.select();
    document.execCommand('copy');
    area.remove();
    if (focused instanceof HTMLElement) focused.focus();
  }
}
