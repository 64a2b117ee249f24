// The game's tags, and the dialog that edits them.
import { h } from '../../../common/web/page/dom.js';
import { showDialog } from './dialogs.js';
import { attempt, state } from './session.js';
import { button, field, redraw, select } from './widgets.js';
import { msg, resultText, sideName, t } from './words.js';

/** By their names in PGN. @type {Map<string, string>} */
const NAMES = new Map(Object.entries({
  Title: msg('Title'), Event: msg('Event'), EventType: msg('Kind of event'), Site: msg('Place'), Date: msg('Date'),
  Round: msg('Round'), Group: msg('Group'), Table: msg('Table number'), Red: msg('Red'), White: msg('White'), Black: msg('Black'),
  TimeControl: msg('Time control'), Termination: msg('How it ended'), Opening: msg('Name of the opening'),
  Variation: msg('Variation of the opening'), Category: msg('Category'), Source: msg('Source'), Referee: msg('Referee'),
  Recorder: msg('Recorded by'), Annotator: msg('Annotated by'), Author: msg('Author'), Created: msg('Created on'), Modified: msg('Changed on'),
}));
/** These follow a side's name, as in RedTeam. @type {Record<string, string>} */
const OF_SIDE = { Team: msg('{}’s team'), Elo: msg('{}’s rating'), Time: msg('{}’s time'), Name: msg('{}’s name') };

/** @param {string} name */
function tagName(name) {
  const [, side, what] = /^(Red|White|Black)(Team|Elo|Time|Name)$/.exec(name) ?? [];
  const known = NAMES.get(name);
  return side ? t(OF_SIDE[what], t(side)) : known ? t(known) : name;
}

/**
 * @param {number} record
 * @param {Map<string, string>} tags
 * @param {string} recorded the result when the dialog first opened; the game may end while it is open
 * @param {string} [result]
 * @param {string} [error] why the last attempt was refused
 */
async function editTags(record, tags, recorded, result = recorded, error) {
  const { game, playing } = state;
  const names = [...new Set(['Title', 'Event', game === 'chess' ? 'White' : 'Red', 'Black', 'Date', 'Site', 'Round', 'Annotator', ...tags.keys()])];
  const results = [['*', t('No result')], ['1-0', t('{} wins', sideName(game, 0))], ['0-1', t('{} wins', sideName(game, 1))], ['1/2-1/2', t('The game is drawn')]];
  /** @type {(name: string) => HTMLElement} */
  const valueBox = (name) => h('input', { name: 'value', value: tags.get(name) ?? '', autocomplete: 'off' });
  const addRow = () => {
    const name = h('input', { name: 'name', pattern: '[A-Za-z][A-Za-z0-9_]*', title: t('Latin letters and digits, without spaces'), autocomplete: 'off' });
    rows.append(field(t('Name of the tag'), name), field(t('Value of the tag'), valueBox('')));
    name.focus();
  };
  const rows = h('div', { class: 'halves' });
  const form = await showDialog(t('Game details'), [
    error && h('p', { class: 'error', role: 'alert' }, error),
    h('div', { class: 'halves' }, names.map((name) => field(tagName(name), h('input', { type: 'hidden', name: 'name', value: name }), valueBox(name))),
      field(t('Result'), select(results, result, { name: 'result', disabled: playing }))),
    rows, button(t('Add a tag'), addRow, { icon: 'plus', class: 'link' })], { accept: t('Done') });
  if (!form) return;
  const values = form.getAll('value').map((value) => String(value).trim());
  const entered = new Map(form.getAll('name').map((name, index) => [String(name), values[index]]));
  // The record's own tags keep their order.
  const all = [...new Map([...tags, ...entered])].filter(([name, value]) => name && value);
  const chosen = String(form.get('result') ?? result);
  const answer = await attempt('tags', chosen === recorded ? { record } : { record, result: chosen }, new Blob([JSON.stringify(all)]));
  if (answer.error) await editTags(record, new Map(all), recorded, chosen, answer.error);
}

export function showTags() {
  const { tags, result } = state;
  const rows = [...tags.map(([name, value]) => [tagName(name), value]), [t('Result'), resultText(result)]].filter(([, value]) => value);
  redraw('tags', rows, () => [
    h('table', {}, h('tbody', {}, rows.map(([name, value]) => h('tr', {}, h('th', {}, name), h('td', {}, value))))),
    h('div', { class: 'buttons' }, button(t('Edit the details'), () => editTags(state.record, new Map(state.tags), state.result), { icon: 'pen' }))]);
}
