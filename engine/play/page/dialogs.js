// What lies over the page: dialogs, menus and short messages.
import { byId, fill, h } from '../../../common/web/page/dom.js';
import { button, iconButton } from './widgets.js';
import { t } from './words.js';

/** @typedef {import('./widgets.js').Child} Child */

const MAX_BULLETS = 200;

/**
 * Shows a modal element until it is closed, which a press beside it also does.
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<void>}
 */
function showModal(dialog) {
  document.body.append(dialog);
  dialog.addEventListener('pointerdown', (event) => event.target === dialog && dialog.close());
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      resolve();
      dialog.remove();
    });
  });
}

/**
 * Gives the form's data if the user accepts, and null otherwise.
 * @param {string} title
 * @param {Child} content
 * @param {{ accept?: string, kind?: string }} [options] without `accept` it can only be closed; `kind` is a class
 * @returns {Promise<FormData | null>}
 */
export async function showDialog(title, content, { accept, kind = '' } = {}) {
  const close = () => dialog.close();
  const form = h('form', { method: 'dialog', onsubmit: (event) => accept || event.preventDefault() },
    h('header', {}, h('h2', {}, title), !accept && iconButton('close', t('Close'), close)),
    content && h('div', { class: 'content' }, content),
    accept && h('footer', {}, button(t('Cancel'), close), h('button', { class: 'primary', value: 'yes', autofocus: kind !== 'asks' }, accept)));
  /** @type {HTMLDialogElement} */
  const dialog = h('dialog', { class: kind, 'aria-label': title }, form);
  await showModal(dialog);
  return dialog.returnValue === 'yes' ? new FormData(form) : null;
}

/**
 * Asks before a step that is hard to take back.
 * @param {string} question
 * @param {Child} explanation
 * @param {string} accept
 */
export const confirmed = async (question, explanation, accept) => Boolean(await showDialog(question, explanation, { accept, kind: 'asks' }));

/** @param {string[]} lines */
export const bullets = (lines) => h('ul', {}, lines.slice(0, MAX_BULLETS).map((line) => h('li', {}, line)),
  lines.length > MAX_BULLETS && h('li', {}, t('Not shown: {}', lines.length - MAX_BULLETS)));

/**
 * Shows a menu where the pointer is, or at the button that a key pressed. Any of its buttons closes it.
 * @param {string} title
 * @param {Child} items
 * @param {Event} event
 */
export function showMenu(title, items, event) {
  /** @type {HTMLDialogElement} */
  const menu = h('dialog', { class: 'menu', 'aria-label': title, oncontextmenu: (click) => click.preventDefault() }, h('div', {}, h('h2', {}, title), items));
  menu.addEventListener('click', ({ target }) => target instanceof Element && target.closest('button') && menu.close(), { capture: true });
  const box = event.target instanceof Element ? event.target.getBoundingClientRect() : new DOMRect();
  const { x, y } = event instanceof MouseEvent && event.clientX > 0 ? event : box;
  showModal(menu);
  const top = y + menu.offsetHeight + 8 < innerHeight ? y : y - menu.offsetHeight;
  menu.style.setProperty('--x', `${Math.max(8, Math.min(x, innerWidth - menu.offsetWidth - 8))}px`);
  menu.style.setProperty('--y', `${Math.max(8, top)}px`);
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
}

let toastTimer = 0;
let toastHolds = () => true;

/** @param {Child} content */
function showToast(content) {
  clearTimeout(toastTimer);
  toastHolds = () => true;
  const element = fill(byId('toast'), content);
  // Shown anew, it lies over any dialog.
  element.togglePopover(false);
  element.togglePopover(Boolean(content));
}

/**
 * @param {string} text
 * @param {[string, () => unknown, (() => boolean)?]} [offer] a button's label, its work, and whether it still holds
 */
export function toast(text, offer) {
  showToast([h('span', {}, text), offer && button(offer[0], () => {
    showToast(null);
    offer[1]();
  })]);
  toastTimer = window.setTimeout(() => showToast(null), (offer ? 7000 : 2500) + 60 * text.length);
  toastHolds = offer?.[2] ?? toastHolds;
}

export const withdrawStaleToast = () => toastHolds() || showToast(null);

/**
 * Shows that work goes on, until it is done. The work may change the label.
 * @template T
 * @param {string} label
 * @param {(relabel: (text: string) => void) => Promise<T>} work
 */
export async function withProgress(label, work) {
  const text = h('span', {}, label);
  showToast([h('span', { class: 'spinner' }), text]);
  try {
    return await work((next) => fill(text, next));
  } finally {
    if (text.isConnected) showToast(null);
  }
}
