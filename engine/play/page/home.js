// The first screen: play, analyse, open, or go on with a recent game.
import { byId, h } from '../../../common/web/page/dom.js';
import { icon } from '../../../common/web/page/icons.js';
import { toast } from './dialogs.js';
import { databaseDialog, deletions, gameRow, openSaved, savedGamesDialog } from './game_lists.js';
import { newGameDialog } from './new_game.js';
import { openDialog } from './open.js';
import { refresh } from './refresh.js';
import { act, attempt, state } from './session.js';
import { change, readsChinese, settings, showGame } from './settings.js';
import { languageChoice, pieceChoice } from './settings_dialog.js';
import { button, changed, redraw } from './widgets.js';
import { t } from './words.js';

const RECENT = 3;
/** Then the first screen shows only for a moment. */
const cameByLink = Boolean(location.hash);

/** @type {import('./protocol.js').ListedGame[]} */
let recent = [];

async function fetchRecent() {
  const answer = await attempt('list', { list: 'saved', text: '', from: 0, count: RECENT });
  recent = answer.error ? [] : answer.games;
  refresh();
}

/** @type {(picture: import('../../../common/web/page/icons.js').Icon, title: string, about: string, onclick: () => unknown) => HTMLElement} */
const card = (picture, title, about, onclick) => h('button', { type: 'button', class: 'card', 'data-key': picture, onclick },
  icon(picture), h('strong', {}, title), h('small', {}, about));

async function analyse() {
  if (!(await act('study', { game: state.game }))) return;
  showGame();
  act('analyse', { lines: settings.lines });
}

/** @param {boolean} shown */
export function showHome(shown) {
  if (changed('recent', [shown, state.storage.entry, deletions]) && shown) fetchRecent();
  if (!shown) return;
  redraw('home', [recent, state.database, state.blank, settings.lettered], () => [
    h('header', {}, h('h2', {}, t('Play and study Xiangqi')), languageChoice()),
    h('div', { class: 'cards' },
      card('computer', t('Play the computer'), t('From beginner to master'), () => newGameDialog({ opponent: 'engine' })),
      card('people', t('Play a friend'), t('Two people at one board'), () => newGameDialog({ opponent: 'friend' })),
      card('search', t('Analyse'), t('Try moves, with the engine’s help'), analyse),
      card('folder', t('Open games'), t('Files, folders or pasted text'), openDialog)),
    state.database && button(t('Search {}', state.database), () => databaseDialog(false), { icon: 'search' }),
    !readsChinese() && pieceChoice(),
    recent.length > 0 && h('section', { class: 'panel recent' },
      h('header', {}, h('h3', {}, t('Recent games')), button(t('All my games'), savedGamesDialog, { class: 'link' })),
      recent.map((game) => gameRow(game, () => openSaved(game)))),
    !state.blank && button(t('Back to the board'), showGame, { icon: 'previous' })]);
}

/** For someone who came past the first screen without choosing, as by a link. */
export function offerLetters() {
  if (settings.lettersOffered || settings.lettered || readsChinese() || state.game !== 'xiangqi') return;
  change({ lettersOffered: true });
  if (cameByLink || !byId('home').hasChildNodes()) {
    toast(t('New to the Chinese characters?'), [t('Use letters'), () => change({ lettered: true })]);
  }
}
