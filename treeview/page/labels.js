// The page's fixed words: its form, its column heads, and the legends of colours and keys.
import { byId, fill, h } from '../../common/web/page/dom.js';
import { t } from '../../common/web/page/translation.js';

/** @param {{ method: string, text: string, unit: string }} search @param {boolean} isChess */
export function showLabels({ method, text, unit }, isChess) {
  fill(byId('search'), text);
  byId('moves').setAttribute('placeholder', t('A line, such as {}', isChess ? 'e4 Nf6' : 'h2e2 马8进7'));
  byId('moves').setAttribute('aria-label', t('A line of moves'));
  fill(byId('from'), h('option', { value: 'root' }, t('from the root')), h('option', { value: 'node' }, t('from the selected row')))
    .setAttribute('aria-label', t('Where the line starts'));
  fill(byId('why'), t('Why?'));
  byId('tree').setAttribute('aria-label', t('The search tree'));
  fill(byId('heads'), h('span', {}, method === 'trace' ? t('move, depth and score (cp)') : t('move, depth and score')),
    h('span', { class: 'notes' }, t('notes')), h('span', { class: 'number' }, t('nodes')), h('span', {}, t('share')));
  fill(byId('sizes-title'), t('Where the nodes went'));
  const kinds = [['pv', '＝', t('exact score')], ['beta', '≥', t('failed high')], ['alpha', '≤', t('failed low')], ['none', '', t('not searched')]];
  fill(byId('legend'), kinds.map(([kind, sign, meaning]) => h('span', { class: `swatch ${kind}` }, sign, ' ', meaning)),
    h('span', { class: 'muted' }, unit, ' ', t('In a row they are for the side that moved.')));
  const keys = [['↑ ↓', t('select')], ['→ ←', t('open, close')], ['b', t('best move')], ['w', t('why this move')], ['/', t('ask about a line')],
    ['c', t('copy FEN')], ['f', t('flip')]];
  fill(byId('keys'), keys.map(([key, meaning], index) => [index > 0 && ' · ', h('kbd', {}, key), ' ', meaning]));
}
