// The small parts that the page's sections are made of.
import { byId, fill, h } from '../../../common/web/page/dom.js';
import { settings } from './settings.js';
import { t } from './words.js';

/** @typedef {import('../../../common/web/page/dom.js').Child} Child */
/** @typedef {import('../../../common/web/page/dom.js').Attributes} Attributes */

/** @type {Map<string, string>} */
const drawn = new Map();

/**
 * Refills an element if `inputs` or the language have changed, and returns whether it did. The focus stays on the
 * control with the same `data-key`.
 * @param {string} id
 * @param {unknown} inputs
 * @param {() => Child} build
 */
export function redraw(id, inputs, build) {
  const signature = JSON.stringify([settings.language, inputs]);
  if (drawn.get(id) === signature) return false;
  drawn.set(id, signature);
  const element = byId(id);
  const key = element.contains(document.activeElement) && document.activeElement?.getAttribute('data-key');
  fill(element, build());
  const again = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  return true;
}

/**
 * @param {import('./words.js').Word} word
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function button(word, onclick, attributes = {}) {
  return h('button', { type: 'button', 'data-key': word, onclick: () => onclick(), ...attributes }, t(word));
}

/**
 * @param {(string | number)[][]} choices values with their labels
 * @param {string | number} value
 * @param {Attributes} attributes
 */
export function select(choices, value, attributes) {
  return h('select', attributes, choices.map(([own, label]) => h('option', { value: own, selected: own === value }, label)));
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {Attributes} attributes
 */
export function checkbox(label, checked, attributes) {
  return h('label', { class: 'checkbox' }, h('input', { type: 'checkbox', checked, ...attributes }), label);
}

/**
 * Radio buttons side by side.
 * @param {string} name
 * @param {string} label
 * @param {string[][]} choices values with their labels
 * @param {string} value
 */
export function segments(name, label, choices, value) {
  return h('div', { class: 'segments', role: 'radiogroup', 'aria-label': label }, choices.map(([own, text]) =>
    h('label', {}, h('input', { type: 'radio', name, value: own, checked: own === value, 'data-key': name + own }), text)));
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  byId('toast').textContent = text;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => fill(byId('toast')), 2000 + 60 * text.length);
}

/**
 * Shows a dialog. Gives its form's data if the user accepts, and null otherwise.
 * @param {string} title
 * @param {Child} content
 * @param {string} [accept] without it, there is only a button to close
 * @returns {Promise<FormData | null>}
 */
export function showDialog(title, content, accept) {
  const form = h('form', { method: 'dialog' }, h('h2', {}, title), content,
    h('footer', { class: 'row' }, button(accept ? 'cancel' : 'close', () => dialog.close()),
      accept && h('button', { class: 'primary', value: 'yes' }, accept)));
  /** @type {HTMLDialogElement} */
  const dialog = h('dialog', { class: 'panel', 'aria-label': title }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      resolve(dialog.returnValue === 'yes' ? new FormData(form) : null);
      dialog.remove();
    });
  });
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
}
