// The tree of moves, with its opening above it, and its result and the buttons that step through it below.
import { byId, h } from '../../../common/web/page/dom.js';
import { MoveTree } from '../../../common/web/page/move_tree.js';
import { verdictText } from '../../../common/web/page/verdict.js';
import { toggleAnalysis } from './analysis.js';
import { describeEnding } from './ending.js';
import { forkOf, moveMenu } from './move_menu.js';
import { openingName } from './opening_names.js';
import { act, contents, state } from './session.js';
import { flip, language } from './settings.js';
import { pen, penMenu } from './table.js';
import { button, changed, iconButton, redraw, scrollToTop } from './widgets.js';
import { resultText, t } from './words.js';

/** The answer to `tree` that is drawn. @type {ReturnType<typeof contents>} */
let drawn;

const list = new MoveTree(byId('moves'), {
  onSelect: (node) => drawn && act('goto', { record: drawn.record, node }),
  onMenu: (node, event) => drawn === contents() && moveMenu(node, event),
  verdictText,
});

export const gotoStart = () => act('goto', { record: state.record, node: 0 });

function showTree() {
  const next = contents();
  if (!next) return;
  const fresh = changed('verdicts', null) || next !== drawn;
  drawn = next;
  if (fresh) list.show(next.tree);
  if (state.node < next.tree.parents.length && (changed('node', state.node) || fresh)) list.select(state.node);
}

function showOpening() {
  const { opening, onMainLine } = state;
  const name = opening && [opening.name, opening.variation].filter(Boolean).map((part) => openingName(part, language())).join(' · ');
  redraw('opening', [opening, onMainLine], () => [
    opening && h('span', { title: `${opening.code} ${name}` }, h('strong', {}, opening.code), ' ', name),
    !onMainLine && button(t('To the main line'), () => act('goto', { record: state.record, node: forkOf(state.node) }), { class: 'link' })]);
}

/** On a phone the tools lie below the first screenful. */
function toggleTools() {
  if (scrollY + byId('study').scrollTop > 100) scrollToTop();
  else byId('book').scrollIntoView({ block: 'start' });
}

export function showMoveList() {
  const { outcome, playing, ply, atEnd, analysis } = state;
  showOpening();
  redraw('veil', null, () => t('The moves are hidden while you try.'));
  redraw('outcome', [outcome, state.game, state.match?.human], () => {
    if (!outcome) return null;
    const { headline, detail } = describeEnding(outcome);
    return [h('strong', {}, resultText(outcome.result)), ' ', headline, detail && ` · ${detail}`];
  });
  redraw('steps', [pen, playing, analysis.wanted > 0], () => [
    iconButton('flip', t('Flip the board'), flip),
    iconButton('computer', t('Show the engine’s lines'), toggleAnalysis, { id: 'engine-button', 'aria-pressed': analysis.wanted > 0 }),
    iconButton('first', t('First position'), gotoStart), iconButton('previous', t('Previous move'), () => act('step', { by: -1 })),
    iconButton('next', t('Next move'), () => act('step', { by: 1 })), iconButton('last', t('Last position'), () => act('goto-end')),
    iconButton('pen', t('Draw arrows and circles'), penMenu, { disabled: playing, class: `plain pen-${pen}`, 'aria-pressed': Boolean(pen) }),
    iconButton('chart', t('Book, review and details'), toggleTools, { id: 'tools-button' }),
    iconButton('more', t('Menu of this move'), (event) => moveMenu(state.node, event))]);
  // They only look disabled, so as to keep the focus.
  byId('steps').classList.toggle('at-start', ply === 0);
  byId('steps').classList.toggle('at-end', atEnd);
  showTree();
}
