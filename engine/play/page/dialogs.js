// The terms of a new game, and the settings.
import { h } from '../../../common/web/page/dom.js';
import { act } from './server.js';
import { change, settings } from './settings.js';
import { checkbox, segments, select, showDialog } from './widgets.js';
import { sideName, t } from './words.js';

const NOTATIONS = [['chinese', '炮二平五 马８进７'], ['traditional', '炮二平五 馬８進７'], ['wxf', 'WXF: C2.5'], ['iccs', 'ICCS: h2e2'], ['san', 'SAN: Che2']];

/** @type {(label: string, ...controls: import('./widgets.js').Child[]) => HTMLElement} */
const field = (label, ...controls) => h('label', { class: 'field' }, h('span', { class: 'muted' }, label), ...controls);

/** @param {number} level */
const levelName = (level) => `${level} · ${t('levels').split(',')[Math.floor(level / 4)]}`;

/**
 * @param {import('./state.js').State} state
 * @param {boolean} [fromHere]
 */
export async function newGameDialog(state, fromHere = false) {
  const { games, hasStyles } = state.engine;
  const level = h('output', {}, levelName(settings.level));
  const starts = [...games.map((game) => [game, games.length > 1 ? t(game) : t('start')]), ['here', t('here')]];
  const start = fromHere ? 'here' : games.includes(state.game) ? state.game : games[0];
  const firstSide = (/** @type {string} */ game) => sideName(game === 'here' ? state.game : game, 0);
  const sides = segments('side', t('playAs'), [['0', firstSide(start)], ['1', t('black')], ['random', t('random')], ['both', t('both')]], settings.side);
  const form = await showDialog(t('newGame'), [
    h('div', { class: 'field' }, h('span', { class: 'muted' }, t('playAs')), sides),
    h('div', { class: 'field', onchange: (event) => sides.querySelector('label')?.lastChild?.replaceWith(firstSide(event.target.value)) },
      h('span', { class: 'muted' }, t('from')), segments('game', t('from'), starts, start)),
    h('div', { class: 'against-engine' },
      field(t('level'), h('input', {
        type: 'range', name: 'level', min: 0, max: 20, value: settings.level,
        oninput: (event) => (level.value = levelName(event.target.valueAsNumber)),
      }), level),
      hasStyles && checkbox(t('lively'), settings.lively, { name: 'lively' }),
      h('div', { class: 'halves' },
        field(t('clock'), select([0, 1, 3, 5, 10, 15, 20, 30, 60, 90].map((count) => [count, count || t('noClock')]), settings.minutes, { name: 'minutes' })),
        field(t('increment'), select([0, 1, 2, 3, 5, 10, 20, 30].map((count) => [count, count]), settings.increment, { name: 'increment' })))),
  ], t('begin'));
  if (!form) return;
  const number = (/** @type {string} */ name) => Number(form.get(name));
  const terms = { side: String(form.get('side')), level: number('level'), lively: form.has('lively'), minutes: number('minutes'), increment: number('increment') };
  const side = terms.side === 'random' ? String(Math.round(Math.random())) : terms.side;
  if (await act('new', { ...terms, side, time: 60 * terms.minutes, game: String(form.get('game')) })) {
    change({ ...terms, draft: '' });
  }
}

export function settingsDialog() {
  const keys = [['← → Home End', t('keysSteps')], ['↑ ↓', t('keysVariations')], ['B', t('keysBoard')], ['M', t('typeMove')],
    ['N', t('newGame')], ['O', t('open')], ['S', t('save')], ['U', t('undo')], ['H', t('hint')], ['F', t('flip')], ['A', t('analyse')]];
  showDialog(t('settings'), [
    field(t('notation'), select([['', t('byLanguage')], ...NOTATIONS], settings.notation, { onchange: (event) => change({ notation: event.target.value }) })),
    checkbox(t('lettered'), settings.lettered, { onchange: (event) => change({ lettered: event.target.checked }) }),
    checkbox(t('sound'), settings.sound, { onchange: (event) => change({ sound: event.target.checked }) }),
    h('details', {}, h('summary', {}, t('keys')),
      h('table', {}, h('tbody', {}, keys.map(([key, purpose]) => h('tr', {}, h('th', {}, h('kbd', {}, key)), h('td', {}, purpose))))))]);
}
