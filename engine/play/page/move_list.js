// The line in view with the alternatives to its moves, its opening, and the comment on the position.
import { byId, h, svg } from '../../../common/web/page/dom.js';
import { inEnglish } from './opening_names.js';
import { act } from './server.js';
import { settings } from './settings.js';
import { button, redraw } from './widgets.js';
import { t } from './words.js';

/** @typedef {import('./state.js').State} State */

/** @type {Record<string, string | undefined>} */
const GRADES = { '?!': 'inaccuracy', '?': 'mistake', '??': 'blunder' };

/**
 * A comment without the commands that are meant for programs.
 * @param {string} comment
 */
const readable = (comment) => comment.replace(/\[%[^[\]]*\] ?/g, '').trim();

/**
 * @param {State} state
 * @param {number} index
 */
function moveCell(state, index) {
  const { text, marks, comment, side } = state.line[index];
  const score = /\[%eval ([^[\]]*)\]/.exec(comment)?.[1];
  const kinds = `move side-${side} ${GRADES[marks] ?? ''} ${index >= state.mainPlies ? 'aside' : ''}`;
  return h('button', { class: kinds, tabindex: -1, 'data-ply': index + 1, onclick: () => act('goto', { ply: index + 1 }) },
    h('span', {}, text, marks), readable(comment) && !GRADES[marks] && h('span', { class: 'noted', title: t('comment') }),
    score && h('small', { class: 'muted' }, score));
}

/**
 * @param {State} state
 * @param {number} index
 */
function alternatives(state, index) {
  const { others, side } = state.line[index];
  return others.length > 0 && h('div', { class: `others side-${side}` }, others.map(({ move, text }) =>
    h('button', { tabindex: -1, onclick: () => act('follow', { ply: index, moves: move }) }, h('small', {}, t('or')), ' ', text)));
}

/** @param {State} state */
function rows(state) {
  /** @type {number[][]} */
  const pairs = [];
  state.line.forEach(({ side }, index) => (side === 0 || index === 0 ? pairs.push([index]) : pairs.at(-1)?.push(index)));
  return [
    h('button', { class: 'move start muted', tabindex: -1, 'data-ply': 0, onclick: () => act('goto', { ply: 0 }) }, t('start')),
    pairs.map((pair) => h('div', { class: 'pair' }, h('span', { class: 'number muted' }, state.line[pair[0]].number),
      pair.map((index) => moveCell(state, index)), pair.map((index) => alternatives(state, index)))),
    state.result !== '*' && state.mainPlies === state.line.length && h('div', { class: 'result' }, state.result.replaceAll('1/2', '½'))];
}

/** @param {State['opening']} opening */
function openingName(opening) {
  if (!opening) return h('span');
  const [name, variation] = [opening.name, opening.variation].map((text) => (settings.language === 'zh' ? text : inEnglish(text)));
  return h('span', { title: [opening.name, opening.variation, inEnglish(opening.name), inEnglish(opening.variation)].filter(Boolean).join('\n') },
    h('strong', {}, opening.code), ` ${name} `, h('span', { class: 'muted' }, variation));
}

/** @param {number} ply */
function pointAt(ply) {
  const list = byId('moves');
  const current = list.querySelector(`[data-ply="${ply}"]`);
  if (!current || current.hasAttribute('aria-current')) return;
  list.querySelector('[aria-current]')?.removeAttribute('aria-current');
  current.setAttribute('aria-current', 'true');
  // Only the list scrolls: on a phone the board must stay in sight.
  const [frame, cell] = [list.getBoundingClientRect(), current.getBoundingClientRect()];
  list.scrollTop += Math.max(0, cell.bottom + 34 - frame.bottom) + Math.min(0, cell.top - 8 - frame.top);
}

/**
 * Goes to the next or the previous alternative to the last move, in a fixed order.
 * @param {State} state
 * @param {number} by
 */
export function switchVariation(state, by) {
  const last = state.line[state.ply - 1];
  if (!last?.others.length) return false;
  const moves = [last, ...last.others].map(({ move }) => move).sort();
  act('follow', { ply: state.ply - 1, moves: moves[(moves.indexOf(last.move) + by + moves.length) % moves.length] });
  return true;
}

/**
 * @param {State} state
 * @param {(text: string) => void} onTyped
 */
export function showMoveList(state, onTyped) {
  const { opening, ply, line, mainPlies } = state;
  const aside = ply > mainPlies;
  redraw('opening', [opening, aside, mainPlies], () => [
    openingName(opening),
    aside && button('mainLine', () => act('goto-main', { ply: mainPlies })), aside && button('promote', () => act('promote'))]);
  redraw('moves', [line, mainPlies, state.result], () => rows(state));
  const comment = readable(`${line[ply - 1]?.preface ?? ''}\n${state.comment}`);
  redraw('comment', comment, () => comment || null);

  /** @type {(word: import('./words.js').Word, d: string, onclick: () => unknown) => HTMLElement} */
  const step = (word, d, onclick) => h('button', { 'aria-label': t(word), title: t(word), onclick },
    svg('svg', { viewBox: '0 0 16 16' }, svg('path', { d })));
  redraw('steps', null, () => [
    step('first', 'M4 3v10M12 3 7 8l5 5', () => act('goto', { ply: 0 })),
    step('previous', 'M10 3 5 8l5 5', () => act('step', { by: -1 })),
    step('next', 'm6 3 5 5-5 5', () => act('step', { by: 1 })),
    step('last', 'M12 3v10M4 3l5 5-5 5', () => act('goto-end')),
    h('input', {
      id: 'typed', placeholder: t('typeMove'), 'aria-label': t('typeMove'), autocomplete: 'off', autocapitalize: 'off',
      spellcheck: 'false', maxlength: 20,
      onkeydown: (event) => {
        if (event.key === 'Escape') event.target.blur();
        if (event.key !== 'Enter' || event.isComposing || !event.target.value.trim()) return;
        event.preventDefault();
        onTyped(event.target.value.trim());
        event.target.value = '';
      },
    })]);
  pointAt(ply);
}
