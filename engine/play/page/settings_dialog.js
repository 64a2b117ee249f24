// The settings, and the list of keys.
import { h } from '../../../common/web/page/dom.js';
import { linesChoice } from './analysis.js';
import { closeDialogs, showDialog } from './dialogs.js';
import { KEYS } from './keys.js';
import { fetchWords } from './session.js';
import { LANGUAGES, change, language, settings } from './settings.js';
import { checkbox, field, pieceIcon, segments, select } from './widgets.js';
import { t } from './words.js';

const NOTATIONS = [['chinese', '炮二平五 马８进７'], ['traditional', '炮二平五 馬８進７'], ['wxf', 'WXF: C2.5 N8+7'],
  ['vietnamese', 'Việt Nam: P2-5 M8.7'], ['iccs', 'ICCS: h2e2 h9g7'], ['san', 'SAN: Che2 Hg7']];

export function languageChoice(afterwards = () => {}) {
  const choose = async (/** @type {string} */ chosen) => {
    change({ language: chosen });
    await fetchWords();
    afterwards();
  };
  return select(Object.entries(LANGUAGES).map(([tag, { name }]) => [tag, name]), language(),
    { 'aria-label': t('Language'), 'data-key': 'language', onchange: (event) => choose(event.target.value) });
}

export function pieceChoice() {
  /** @type {(kind: string, label: string) => [string, HTMLElement[]]} */
  const sample = (kind, label) => [kind, [h('span', { class: `sample ${kind}` }, [...'KRnc'].map((letter) => pieceIcon('xiangqi', letter))), h('span', {}, label)]];
  return segments('pieces', t('Pieces'), [sample('characters', t('Chinese pieces')), sample('lettered', t('Lettered pieces'))],
    settings.lettered ? 'lettered' : 'characters', (kind) => change({ lettered: kind === 'lettered' }));
}

export function settingsDialog() {
  const setNotation = (/** @type {string} */ notation) => {
    change({ notation });
    fetchWords();
  };
  const reopen = () => {
    closeDialogs();
    settingsDialog();
    /** @type {HTMLElement | null} */ (document.querySelector('dialog[open] select'))?.focus();
  };
  showDialog(t('Settings'), [
    h('div', { class: 'halves' },
      field(t('Language'), languageChoice(reopen)),
      field(t('Notation'), select([['', t('As the language')], ...NOTATIONS], settings.notation, { onchange: (event) => setNotation(event.target.value) }))),
    pieceChoice(),
    checkbox(t('Sound'), settings.sound, { role: 'switch', onchange: (event) => change({ sound: event.target.checked }) }),
    checkbox(t('Premoves: choose your move while the computer thinks'), settings.premoves,
      { role: 'switch', onchange: (event) => change({ premoves: event.target.checked }) }),
    h('label', { class: 'row' }, t('Engine lines'), linesChoice()),
    h('details', {}, h('summary', {}, t('Keyboard shortcuts')),
      h('table', {}, h('tbody', {}, KEYS.map(({ label, purpose }) => h('tr', {}, h('th', {}, h('kbd', {}, label)), h('td', {}, t(purpose)))))))]);
}
