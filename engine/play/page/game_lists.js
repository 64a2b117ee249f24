// The lists of games: the user's saved ones, the chapters of the library that is open, and the database.
import { fill, h } from '../../../common/web/page/dom.js';
import { bullets, closeDialogs, confirmed, showDialog } from './dialogs.js';
import { PagedList } from './paged_list.js';
import { refresh } from './refresh.js';
import { bookDialog, saveDialog } from './save.js';
import { act, state } from './session.js';
import { changeView, language, showGame, view } from './settings.js';
import { button, changed, checkbox, iconButton, redraw, scrollToTop, select } from './widgets.js';
import { count, resultText, sideName, t } from './words.js';

/** @typedef {import('./protocol.js').ListedGame} ListedGame */

/** Counts the saved games that this tab has deleted. */
export let deletions = 0;

/** @param {ListedGame} game */
const playersOf = ({ players }) => players.filter(Boolean).join(' – ');
/** @param {ListedGame} game */
const nameOf = (game) => game.title || playersOf(game) || ((game.chapters ?? 1) > 1 ? t('Pasted games') : t('Untitled'));

/**
 * @param {ListedGame} game
 * @param {() => unknown} onclick
 */
export function gameRow(game, onclick, number = '') {
  const { title, date, result, plies, chapters = 1, unfinished, changed: seconds, problem } = game;
  const when = seconds ? new Date(1000 * seconds).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short' }) : date;
  const facts = chapters > 1 ? [t('Games: {}', count(chapters)), when] : [title && playersOf(game), when, t('Moves: {}', Math.ceil(plies / 2))];
  return h('button', { type: 'button', class: 'game', 'data-id': game.id, onclick },
    h('strong', {}, number && h('span', { class: 'muted' }, number, ' '), nameOf(game)),
    h('small', { class: problem ? 'error' : 'muted' }, problem || facts.filter(Boolean).join(' · ')),
    unfinished ? h('span', { class: 'tag' }, t('Continue')) : h('span', { class: 'number' }, chapters === 1 && resultText(result)));
}

/** @type {(list: 'library' | 'saved') => Parameters<typeof searchedList>[0]} */
const listed = (list) => (range) => act('list', { list, ...range });

/**
 * A search box over a list.
 * @param {(range: { text: string, from: number, count: number }) => Promise<{ total: number, games: ListedGame[] } | null>} find
 * @param {(game: ListedGame) => HTMLElement} row
 */
function searchedList(find, row, whenEmpty = t('The games that you play or study will appear here.')) {
  const total = h('span', { class: 'muted total', role: 'status' });
  const empty = h('p', { class: 'muted empty', hidden: true });
  const search = h('input', {
    type: 'search', placeholder: t('Search players, titles, dates'), 'aria-label': t('Search players, titles, dates'),
    oninput() {
      list.element.scrollTop = 0;
      list.reload();
    },
  });
  /** @type {PagedList<ListedGame>} */
  const list = new PagedList({
    row,
    async fetch(from, size) {
      const answer = await find({ text: search.value, from, count: size });
      return answer && { total: answer.total, items: answer.games };
    },
    onTotal(number) {
      fill(total, t('Games: {}', count(number)));
      fill(empty, search.value ? t('No game matches.') : whenEmpty).hidden = number > 0;
    },
  });
  return { list, search, element: h('div', { class: 'game-list' }, h('div', { class: 'row' }, search, total), empty, list.element) };
}

/** @param {{ warnings: string[] } | null} answer to an action that puts another game on the board */
function arrive(answer) {
  if (!answer) return;
  closeDialogs();
  showGame();
  scrollToTop();
  if (answer.warnings.length > 0) showDialog(t('Some of it could not be read'), bullets(answer.warnings));
}

/** @param {{ id: string }} game */
export const openSaved = async ({ id }) => arrive(await act('open-saved', { entry: id }));

export function savedGamesDialog() {
  const remove = async (/** @type {ListedGame} */ game) => {
    if (!(await confirmed(t('Delete “{}”?', nameOf(game)), h('p', {}, t('This cannot be undone.')), t('Delete')))) return;
    await act('delete-saved', { entry: game.id });
    deletions += 1;
    refresh();
    list.reload();
  };
  /** @type {ReturnType<typeof searchedList>} */
  const { list, element } = searchedList(listed('saved'), (game) => h('div', { 'aria-current': game.id === state.storage.entry },
    gameRow(game, () => openSaved(game)), iconButton('trash', t('Delete “{}”', nameOf(game)), () => remove(game))));
  const { place } = state.storage;
  showDialog(t('My games'), [element, h('div', { class: 'note' },
    h('small', { class: 'muted' }, place ? t('Kept in the folder {}', place) : t('Kept in this browser. Clearing its data deletes them, so export a copy now and then.')),
    button(t('Export all'), () => saveDialog('saved'), { icon: 'download' }))], { kind: 'tall' });
  list.reload();
}

/** @param {boolean} here whether to list only the games that reach the position shown */
export function databaseDialog(here) {
  const open = async (/** @type {ListedGame} */ { id, ply = 0 }) => arrive(await act('open-found', { index: Number(id), ply }));
  const { list, search, element } = searchedList((range) => {
    changeView({ search: range.text });
    return act('find', { ...range, side: view.side, here });
  }, (game) => h('div', {}, gameRow(game, () => open(game))), t('No game matches.'));
  search.value = view.search;
  const again = () => search.dispatchEvent(new Event('input'));
  const sides = [['', t('Playing either side')], ...[0, 1].map((side) => [String(side), t('Playing {}', sideName(state.game, side))])];
  element.firstElementChild?.after(
    h('div', { class: 'row' },
      select(sides, view.side, { 'aria-label': t('The player’s side'), onchange: (event) => (changeView({ side: event.target.value }), again()) }),
      checkbox(t('With this position'), here, { onchange: (event) => ((here = event.target.checked), again()) })),
    h('small', { class: 'muted' }, t('Type names, an event, an opening, years such as 1990..1999, a result, or material such as R-NAA. The explorer follows this search.')));
  showDialog(state.database, element, { kind: 'tall' });
  list.reload();
}

/** @param {ListedGame} game */
function chapterRow(game) {
  const index = Number(game.id);
  return h('div', { 'aria-current': index === state.library.chapter }, gameRow(game, async () => arrive(await act('chapter', { index })), `${index + 1}.`));
}

export async function chaptersDialog() {
  const { list, element } = searchedList(listed('library'), chapterRow);
  showDialog(state.library.name || t('Chapters'), [element, h('div', { class: 'buttons' },
    button(t('Save or convert'), () => saveDialog('library'), { icon: 'download' }),
    button(t('Make an opening book'), bookDialog, { icon: 'book' }))], { kind: 'tall' });
  await list.reload();
  list.reveal(state.library.chapter);
}

/** @param {number} by */
export function stepChapter(by) {
  const index = state.library.chapter + by;
  if (index >= 0 && index < state.library.chapters) act('chapter', { index });
}

export function showChapterBar() {
  const { name, chapter, chapters } = state.library;
  const title = new Map(state.tags).get('Title') || (chapters > 1 ? name : '');
  redraw('chapter', [title, chapter, chapters], () => (chapters < 2 ? title ? h('strong', { title }, title) : null : [
    iconButton('previous', t('Previous chapter'), () => stepChapter(-1), { disabled: chapter === 0 }),
    h('button', { class: 'plain', 'data-key': 'chapters', title: t('Chapters'), onclick: chaptersDialog },
      h('span', { class: 'muted' }, `${count(chapter + 1)} / ${count(chapters)}`), h('strong', {}, title)),
    iconButton('next', t('Next chapter'), () => stepChapter(1), { disabled: chapter + 1 === chapters })]));
}

/** The list in the chapters' tab. @type {ReturnType<typeof searchedList>} */
let beside;

export function showChapters() {
  const { chapter, version } = state.library;
  redraw('chapters', version, () => (beside = searchedList(listed('library'), chapterRow)).element);
  const { list, search } = beside;
  if (changed('chapter rows', [version, chapter, state.tags, state.result])) list.reload().then(() => search.value || list.reveal(chapter));
}
