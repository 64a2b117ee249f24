// The terms of a new game.
import { h } from '../../../common/web/page/dom.js';
import { showDialog } from './dialogs.js';
import { act, state } from './session.js';
import { change, settings, showGame } from './settings.js';
import { checkbox, choice, field, select } from './widgets.js';
import { gameName, msg, sideName, t } from './words.js';

/** Each stands for four levels. */
const LEVELS = [msg('Beginner'), msg('Casual player'), msg('Club player'), msg('Expert'), msg('Master'), msg('Full strength')];

/** @param {number} level */
const levelName = (level) => t('Level {0}: {1}', level, t(LEVELS[Math.floor(level / 4)]));

/** @param {{ opponent?: string, fromHere?: boolean }} [wishes] */
export async function newGameDialog({ opponent = settings.side === 'both' ? 'friend' : 'engine', fromHere = false } = {}) {
  const games = state.engine.games.length > 0 ? state.engine.games : [state.game];
  const start = fromHere ? 'here' : games.includes(state.game) ? state.game : games[0];
  /** @type {[string, string][]} */
  const starts = games.map((game) => [game, gameName(game)]);
  if (!state.blank) starts.push(['here', t('This position')]);
  const nameFirstSide = (/** @type {string} */ game) => (firstSide.textContent = sideName(game === 'here' ? state.game : game, 0));
  const firstSide = h('span');
  nameFirstSide(start);
  const level = h('span', { class: 'muted' }, levelName(settings.level));
  const form = await showDialog(t('New game'), [
    choice('opponent', t('Opponent'), [['engine', t('The computer')], ['friend', t('A friend')]], opponent),
    choice('game', t('Game to play'), starts, start, nameFirstSide),
    h('div', { class: 'against-engine' },
      choice('side', t('Play as'), [['0', firstSide], ['1', t('Black')], ['random', t('Either side')]], settings.side === 'both' ? '0' : settings.side),
      h('label', { class: 'field' }, level, h('input', {
        type: 'range', name: 'level', min: 0, max: 20, value: settings.level,
        oninput: (event) => (level.textContent = levelName(event.target.valueAsNumber)),
      })),
      state.engine.hasStyles && checkbox(t('Lively, risky style'), settings.lively, { name: 'lively' })),
    h('div', { class: 'halves' },
      field(t('Minutes each'), select([0, 1, 3, 5, 10, 15, 20, 30, 60, 90].map((count) => [count, count || t('No clock')]), settings.minutes, { name: 'minutes' })),
      field(t('Seconds added per move'), select([0, 1, 2, 3, 5, 10, 20, 30].map((count) => [count, count]), settings.increment, { name: 'increment' }))),
  ], { accept: t('Start the game'), kind: 'new-game' });
  if (!form) return;
  const number = (/** @type {string} */ name) => Number(form.get(name));
  const side = form.get('opponent') === 'friend' ? 'both' : String(form.get('side'));
  const terms = { level: number('level'), lively: form.has('lively'), increment: number('increment') };
  change({ ...terms, side, minutes: number('minutes') });
  const black = side === 'random' ? Math.random() < 0.5 : side === '1';
  const game = /** @type {'here'} */ (form.get('game'));
  if (await act('new', { ...terms, game, side: side === 'both' ? side : black ? 1 : 0, time: 60 * number('minutes') })) showGame();
}
