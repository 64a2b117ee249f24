// The record's tags, and changes to its comments and moves.
import { h } from '../../../common/web/page/dom.js';
import { act } from './server.js';
import { button, redraw, showDialog } from './widgets.js';
import { t } from './words.js';

/** @param {import('./state.js').State} state */
export function showRecord({ tags, comment, ply, line, playing }) {
  const editComment = async () => {
    const form = await showDialog(t('comment'), h('textarea', { name: 'text', rows: 7, 'aria-label': t('comment') }, comment), t('ok'));
    if (form) act('comment', { ply }, new Blob([String(form.get('text')).replaceAll('\r', '').replaceAll('\t', ' ')]));
  };
  const remove = async () => {
    if (await showDialog(t('askRemove', line[ply - 1].text), null, t('ok'))) act('remove', { at: ply });
  };
  redraw('tool', ['record', tags, comment, ply, line[ply - 1], playing], () => [
    h('div', { class: 'row' }, button('comment', editComment), button('remove', remove, { disabled: playing || ply === 0 })),
    h('table', {}, h('tbody', {}, tags.filter(([, value]) => value).map(([name, value]) => h('tr', {}, h('th', {}, name), h('td', {}, value)))))]);
}
