// Opening files, folders, pasted text and links. The browser reads the files; the session only sees their bytes.
import { h } from '../../../common/web/page/dom.js';
import { icon } from '../../../common/web/page/icons.js';
import { bullets, closeDialogs, confirmed, showDialog, withProgress } from './dialogs.js';
import { chaptersDialog, openSaved } from './game_lists.js';
import { isForPage } from './keys.js';
import { fragmentOf, readFragment } from './link.js';
import { attemptOrStay } from './session.js';
import { changeView, showGame } from './settings.js';
import { button } from './widgets.js';
import { count, t } from './words.js';

/** @typedef {{ path: string, content: Blob }} Upload */

/** As `kLargestUpload` in session/tab.h. */
const LARGEST_MB = 256;

/** @param {string} reason */
const refuse = (reason) => showDialog(t('It cannot be opened'), h('p', { class: 'error' }, reason));

/**
 * Opens them as one library.
 * @param {Upload[]} uploads
 */
async function open(uploads) {
  const files = uploads.filter(({ path }) => !/\/\./.test(path)).sort((a, b) => a.path.localeCompare(b.path, undefined, { numeric: true }));
  if (files.length === 0) return refuse(t('The folder has no files.'));
  const body = new Blob([JSON.stringify(files.map(({ path, content }) => [path, content.size])), '\n', ...files.map(({ content }) => content)]);
  if (body.size > LARGEST_MB << 20) return refuse(t('At most {} MB can be opened at once.', LARGEST_MB));
  const tops = new Set(files.map(({ path }) => path.split('/')[0]));
  const name = tops.size === 1 ? [...tops][0] : t('{} and other files', [...tops][0]);
  const answer = await withProgress(files.length > 1 ? t('Opening… Files: {}', count(files.length)) : t('Opening…'), () => attemptOrStay('open', { name }, body));
  if (!answer) return null;
  if (answer.error) return refuse(answer.error);
  closeDialogs();
  showGame();
  if (answer.warnings.length > 0) await showDialog(t('Some of it could not be read'), bullets(answer.warnings));
  const { games, changedCopy: id } = answer;
  if (games > 1) changeView({ tab: 'chapters' });
  const question = t('You have opened this before and changed it. Your version is kept in My games.');
  if (id && (await confirmed(t('Go on with your version?'), h('p', {}, question), t('Open my version')))) return openSaved({ id });
  return games > 1 ? chaptersDialog() : null;
}

/** @param {Iterable<File>} files */
const openFiles = (files) => open([...files].map((file) => ({ path: file.webkitRelativePath || file.name, content: file })));

/** @param {string} text a game, a position, or a link that holds one */
async function openText(text) {
  const fragment = fragmentOf(text);
  try {
    await open([{ path: '', content: fragment ? await readFragment(fragment) : new Blob([text]) }]);
  } catch (error) {
    refuse(/** @type {Error} */ (error).message);
  }
}

/**
 * Adds a file, or all files under a folder.
 * @param {FileSystemEntry} entry
 * @param {(upload: Upload) => void} add
 */
async function walk(entry, add) {
  if (entry.isFile) {
    add({ path: entry.fullPath.slice(1), content: await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject)) });
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    await Promise.all(batch.map((child) => walk(child, add)));
  }
}

/** @param {DataTransfer} dropped */
async function openDropped(dropped) {
  const entries = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return openFiles(dropped.files);
  /** @type {Upload[]} */
  const uploads = [];
  try {
    await withProgress(t('Opening…'), (relabel) =>
      Promise.all(entries.map((entry) => walk(entry, (upload) => relabel(t('Opening… Files: {}', count(uploads.push(upload))))))));
  } catch (error) {
    return refuse(/** @type {Error} */ (error).message);
  }
  return open(uploads);
}

export function openDialog() {
  const chooser = (/** @type {string} */ kind) => h('input', {
    type: 'file', hidden: true, [kind]: true,
    async onchange(event) {
      if (event.target.files.length > 0) await openFiles(event.target.files);
      event.target.value = '';
    },
  });
  const [files, folder] = [chooser('multiple'), chooser('webkitdirectory')];
  const label = t('Paste a game, a FEN or a link');
  const text = h('textarea', { rows: 3, placeholder: label, 'aria-label': label, oninput: (event) => void (go.disabled = !event.target.value.trim()) });
  /** @type {HTMLButtonElement} */
  const go = button(t('Open the text'), () => openText(text.value), { disabled: true });
  showDialog(t('Open games'), [files, folder,
    h('div', { class: 'drop-zone' }, icon('folder'),
      h('div', { class: 'buttons' }, button(t('Choose files'), () => files.click(), { class: 'primary', autofocus: true }), button(t('Choose a folder'), () => folder.click())),
      h('small', { class: 'muted' }, t('PGN, XQF, CBR, CBL, CBF, DhtmlXQ and more. You can also drop files or folders anywhere on the page.'))),
    text, h('div', { class: 'buttons' }, go)]);
}

/** The link is dropped from the address, so that a reload does not open it again. */
function followLink() {
  const link = location.href;
  if (!fragmentOf(link)) return;
  history.replaceState(null, '', link.split('#')[0]);
  openText(link);
}

export function listenForGames() {
  document.addEventListener('paste', (event) => {
    const files = event.clipboardData?.files;
    if (!isForPage(event)) return;
    const text = event.clipboardData?.getData('text').trim();
    if (files?.length) openFiles(files);
    else if (text) openText(text);
  });
  document.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    document.body.dataset.drop = t('Drop files or folders to open them');
  });
  document.addEventListener('dragleave', (event) => event.relatedTarget || delete document.body.dataset.drop);
  document.addEventListener('drop', (event) => {
    delete document.body.dataset.drop;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openDropped(event.dataTransfer);
  });
  addEventListener('hashchange', followLink);
  followLink();
}
