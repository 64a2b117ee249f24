// Saving to a file: the game, the library or all saved games, in any format, or the library as an opening book.
import { copyText, h } from '../../../common/web/page/dom.js';
import { bullets, closeDialogs, confirmed, showDialog, toast, withProgress } from './dialogs.js';
import { act, preparedFile, state } from './session.js';
import { button, choice, field, select } from './widgets.js';
import { count, msg, t } from './words.js';

/** @typedef {import('./protocol.js').Actions['export'][0]} Export */

/** @type {[Export['format'], string, string][]} */
const FORMATS = [
  ['pgn', 'PGN', msg('Keeps everything, and most programs read it')],
  ['xqf', 'XQF', msg('For XQStudio and other Xiangqi programs')],
  ['cbl', 'CBL', msg('A library for CCBridge')],
  ['cbr', 'CBR', msg('Single games for CCBridge')],
  ['dhtmlxq', 'DhtmlXQ', msg('For Xiangqi forums')],
  ['html', 'HTML', msg('A web page on which anyone can replay the moves')],
  ['fen', 'FEN', msg('Every position of the main line')],
  ['epd', 'EPD', msg('Positions for testing engines')],
  ['json', 'JSON', msg('For your own programs')],
];

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  h('a', { href, download: name }).click();
  // No event says when the browser has read it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text */
export async function copy(text) {
  await copyText(text);
  toast(t('Copied.'));
}

/** The game as PGN; null if that was refused. */
export const gameAsPgn = async () => (await act('export', { scope: 'game', format: 'pgn' })) && preparedFile();

/**
 * Downloads the file that an action prepares, after a warning if it would lose something.
 * @param {() => Promise<{ name: string, warnings: string[] } | null>} prepare
 */
async function save(prepare) {
  const answer = await withProgress(t('Preparing the file…'), prepare);
  if (!answer) return false;
  const content = await preparedFile();
  if (answer.warnings.length > 0 && !(await confirmed(t('The file cannot hold everything'), bullets(answer.warnings), t('Save anyway')))) return false;
  closeDialogs();
  download(new Blob([content], { type: 'application/octet-stream' }), answer.name);
  return true;
}

export async function bookDialog() {
  const form = await showDialog(t('Make an opening book'), [
    h('p', { class: 'muted' }, t('The book holds the moves that did well in these games. Chuhe and other engines can play from it.')),
    h('div', { class: 'halves' },
      field(t('Depth in moves'), select([5, 10, 15, 20, 30].map((moves) => [2 * moves, moves]), 30, { name: 'plies' })),
      field(t('Games needed for a move'), select([0, 1, 2, 3, 5, 10].map((games) => [games, games || t('Automatic')]), 0, { name: 'minGames' })))],
  { accept: t('Make the book') });
  if (!form) return;
  let summary = '';
  const saved = await save(async () => {
    const answer = await act('make-book', { plies: Number(form.get('plies')), minGames: Number(form.get('minGames')) });
    if (answer) summary = t('The book is made. Games: {0}. Moves: {1}.', count(answer.games), count(answer.moves));
    return answer;
  });
  if (saved) toast(summary);
}

/** @param {Export['scope']} [scope] */
export function saveDialog(scope = state.blank ? 'saved' : 'game') {
  const library = state.library.chapters > 1;
  /** @type {[string, string][]} */
  const scopes = [['game', t('This game')], ['line', t('This line only')], ['library', t('All chapters')], ['saved', t('All my games')]];
  const formats = FORMATS.map(([format, name, about]) =>
    h('button', { type: 'button', class: 'format', 'data-key': format, onclick: () => save(() => act('export', { scope, format })) },
      h('strong', {}, name), h('small', { class: 'muted' }, t(about))));
  const copyPgn = async () => {
    const pgn = await gameAsPgn();
    if (pgn) copy(await pgn.text());
  };
  showDialog(t('Save to a file'), [
    choice('scope', t('What to save'), scopes.filter(([name]) => library || name !== 'library'), scope, (name) => (scope = /** @type {Export['scope']} */ (name))),
    h('div', { class: 'formats' }, formats),
    h('div', { class: 'buttons' }, button(t('Copy {}', 'PGN'), copyPgn, { icon: 'copy' }), button(t('Copy {}', 'FEN'), () => copy(state.fen), { icon: 'copy' }),
      library && button(t('Make an opening book'), bookDialog, { icon: 'book' }))], { kind: 'broad' });
}
