// Opening and saving. The browser reads and writes the files; the server only sees their bytes.
import { copyText, fetchJson, fill, h } from '../../../common/web/page/dom.js';
import { act, address, attempt } from './server.js';
import { change } from './settings.js';
import { button, closeDialogs, showDialog, toast } from './widgets.js';
import { t } from './words.js';

const LARGEST_FILE = 64 << 20;
const MAX_LISTED = 200;

/** @param {string[]} lines */
const bullets = (lines) => h('ul', {}, lines.map((line) => h('li', {}, line)));

/**
 * Opens a file, or pasted text.
 * @param {Blob} content
 */
export async function openContent(content) {
  const name = content instanceof File ? content.name : 'text';
  const reply = content.size > LARGEST_FILE ? { error: t('tooLarge', name), warnings: [], games: 0 } : await attempt('open', { name }, content);
  if (reply.error) return showDialog(t('open'), h('p', { class: 'error' }, t('badFile', reply.error)));
  closeDialogs();
  change({ draft: '' });
  if (reply.warnings.length > 0) await showDialog(t('faults'), bullets(reply.warnings));
  return reply.games > 1 ? openDialog() : null;
}

/**
 * @param {'file' | 'earlier'} list
 * @param {import('./state.js').ListedGame[]} games
 */
function gameList(list, games) {
  const entries = games.map(({ title, players, date, result, plies }, index) => ({
    index,
    name: `${index + 1}. ${`${players.filter(Boolean).join(' – ')} ${title}`.trim() || t('untitled')}`,
    facts: [date, Math.ceil(plies / 2) === 1 ? t('oneMove') : t('moveCount', Math.ceil(plies / 2)), result === '*' ? '' : result].filter(Boolean).join(' · '),
  }));
  const pick = async (/** @type {number} */ index) => {
    closeDialogs();
    if (await act('pick', { list, index })) change({ draft: '' });
  };
  const rows = h('div', { class: 'games scrolls' });
  const show = (/** @type {typeof entries} */ found) => {
    fill(rows, found.slice(0, MAX_LISTED).map(({ index, name, facts }) =>
      h('button', { type: 'button', class: 'listed', onclick: () => pick(index) }, h('span', {}, name), h('small', { class: 'muted' }, facts))),
    found.length > MAX_LISTED && h('p', { class: 'muted' }, t('moreGames', found.length - MAX_LISTED)));
  };
  // The server searches, since it knows which spellings of a name are the same.
  const search = async (/** @type {HTMLInputElement} */ input) => {
    const text = input.value;
    /** @type {number[] | null} */
    const indexes = await fetchJson(address('find-games', { list, text })).catch(() => null);
    if (indexes && text === input.value) show(indexes.flatMap((index) => entries[index] ?? []));
  };
  show(entries);
  return h('section', {}, h('div', { class: 'row' }, h('h3', { class: 'grows' }, t(`${list}Games`, games.length)),
    games.length > 8 && h('input', {
      type: 'search', placeholder: t('search'), 'aria-label': t('search'),
      oninput: (event) => search(event.target), onkeydown: (event) => event.key === 'Enter' && event.preventDefault(),
    })), rows);
}

/** @returns {Promise<null>} */
export async function openDialog() {
  const { file, earlier } = await fetchJson(address('games', {})).catch(() => ({ file: [], earlier: [] }));
  const chooser = h('input', {
    type: 'file', hidden: true,
    onchange: async (event) => {
      if (event.target.files.length > 0) await openContent(event.target.files[0]);
      event.target.value = '';
    },
  });
  const text = h('textarea', { rows: 3, placeholder: t('paste'), 'aria-label': t('paste'), oninput: (event) => void (open.disabled = !event.target.value.trim()) });
  /** @type {HTMLButtonElement} */
  const open = button('open', () => openContent(new Blob([text.value])), { disabled: true });
  await showDialog(t('open'), [chooser, button('chooseFile', () => chooser.click(), { class: 'primary' }),
    h('small', { class: 'muted' }, t('formats')), h('div', { class: 'paste' }, text, open),
    file.length > 1 && gameList('file', file), earlier.length > 0 && gameList('earlier', earlier)]);
  return null;
}

/** @param {import('./state.js').State} state */
export function saveDialog(state) {
  const save = async (/** @type {string} */ format) => {
    closeDialogs();
    const reply = await act('check-save', { format });
    if (!reply || (reply.warnings.length > 0 && !(await showDialog(t('losses'), bullets(reply.warnings), t('saveAnyway'))))) return;
    const name = state.players.filter(Boolean).join(' - ').slice(0, 60) || 'game';
    h('a', { href: address('record', { format }), download: `${name}.${format}` }).click();
  };
  const copy = async (/** @type {string} */ text) => {
    await copyText(text);
    closeDialogs();
    toast(t('copied'));
  };
  /** @type {(label: string, onclick: () => unknown, disabled?: boolean) => HTMLElement} */
  const choice = (label, onclick, disabled) => h('button', { type: 'button', onclick, disabled }, label);
  showDialog(t('save'), h('div', { class: 'halves' },
    choice(t('saveAs', 'PGN'), () => save('pgn')), choice(t('saveAs', 'XQF'), () => save('xqf'), state.game !== 'xiangqi'),
    choice(t('copy', 'PGN'), async () => copy(await (await fetch(address('record', { format: 'pgn' }))).text())),
    choice(t('copy', 'FEN'), () => copy(state.fen))));
}
