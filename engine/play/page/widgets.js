// The small parts that the page's sections are made of.
import { drawPiece } from '../../../common/web/page/board_art.js';
import { byId, fill, h, svg } from '../../../common/web/page/dom.js';
import { icon } from '../../../common/web/page/icons.js';
import { wordsVersion } from './words.js';

/** @typedef {import('../../../common/web/page/dom.js').Child} Child */
/** @typedef {import('../../../common/web/page/dom.js').Attributes} Attributes */
/** @typedef {import('../../../common/web/page/icons.js').Icon} Icon */

/** @type {Map<string, string>} */
const drawn = new Map();

/**
 * Whether `inputs` or the language have changed since the last call with that name.
 * @param {string} name
 * @param {unknown} inputs
 */
export function changed(name, inputs) {
  const signature = JSON.stringify([wordsVersion, inputs]);
  if (drawn.get(name) === signature) return false;
  drawn.set(name, signature);
  return true;
}

/**
 * Refills an element if its `inputs` have changed. The focus stays on the control with the same `data-key`.
 * @param {string} id
 * @param {unknown} inputs
 * @param {() => Child} build
 */
export function redraw(id, inputs, build) {
  if (!changed(id, inputs)) return;
  const element = byId(id);
  const key = element.contains(document.activeElement) && document.activeElement?.getAttribute('data-key');
  fill(element, build());
  const again = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes & { icon?: Icon }} [attributes]
 */
export function button(label, onclick, { icon: picture, ...attributes } = {}) {
  return h('button', { type: 'button', 'data-key': label, onclick, ...attributes }, picture && icon(picture), h('span', {}, label));
}

/**
 * A button whose label is only a tooltip.
 * @param {Icon} picture
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function iconButton(picture, label, onclick, attributes = {}) {
  return h('button', { type: 'button', class: 'plain', 'data-key': picture, 'aria-label': label, title: label, onclick, ...attributes }, icon(picture));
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

/** @type {(label: string, ...controls: Child[]) => HTMLElement} */
export const field = (label, ...controls) => h('label', { class: 'field' }, h('span', { class: 'muted' }, label), ...controls);

/**
 * Radio buttons side by side.
 * @param {string} name
 * @param {string} label
 * @param {[string, Child][]} choices values with their labels
 * @param {string} value
 * @param {(value: string) => unknown} [onChoose]
 */
export function segments(name, label, choices, value, onChoose) {
  return h('div', { class: 'segments', role: 'radiogroup', 'aria-label': label, onchange: (event) => onChoose?.(event.target.value) },
    choices.map(([own, text]) => h('label', {}, h('input', { type: 'radio', name, value: own, checked: own === value, 'data-key': name + own }), text)));
}

/**
 * Likewise, under their label.
 * @type {typeof segments}
 */
export const choice = (name, label, ...rest) => h('div', { class: 'field' }, h('span', { class: 'muted' }, label), segments(name, label, ...rest));

/**
 * @param {'xiangqi' | 'chess'} game
 * @param {string} letter
 */
export const pieceIcon = (game, letter) => svg('svg', { class: 'piece-icon', viewBox: '-50 -50 100 104', 'aria-hidden': true }, drawPiece(game, letter));

/** On a phone the panels lie below the board, and some choices there are about the board. */
export const revealBoard = () => byId('board').scrollIntoView({ block: 'nearest' });

/** Likewise, and brings back the status and the moves. */
export function scrollToTop() {
  for (const scroller of [window, byId('study')]) scroller.scrollTo(0, 0);
}
