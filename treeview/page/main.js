import { byId, fetchJson, fill } from '../../common/web/page/dom.js';
import { t, useWords } from '../../common/web/page/translation.js';
import { Diagram, showAnswer, showDetails } from './details.js';
import { showLabels } from './labels.js';
import { findRow, Row } from './outline.js';
import { showSizes } from './sizes.js';

useWords(await fetchJson('/api/words'));

const tree = byId('tree');
const moves = /** @type {HTMLInputElement} */ (byId('moves'));
const from = /** @type {HTMLSelectElement} */ (byId('from'));
const rootDiagram = new Diagram(byId('root'), t('Root'));
const diagram = new Diagram(byId('selected'), t('Selected'));

/** @type {Row} */
let top;
/** @type {Row} */
let selected;
let pending = Promise.resolve();

/**
 * Runs one action after another, so that quick keys act on the row that the earlier ones led to.
 * @param {() => unknown} action
 */
function enqueue(action) {
  pending = pending.then(async () => {
    byId('error').hidden = true;
    try {
      await action();
    } catch (error) {
      fill(byId('error'), error instanceof Error ? error.message : String(error)).hidden = false;
    }
  });
}

/** @param {Row | null | undefined} row */
async function select(row) {
  if (!row) return;
  for (const above of row.path.slice(0, -1)) await above.setOpen(true);
  await row.load();
  selected?.element.setAttribute('aria-selected', 'false');
  selected = row;
  row.element.setAttribute('aria-selected', 'true');
  tree.setAttribute('aria-activedescendant', row.element.id);
  scrollToRow(row);

  const choose = (/** @type {Row} */ other) => enqueue(() => select(other));
  const showSource = () => enqueue(async () => goTo(await fetchJson(`/api/source?id=${row.node.id}`)));
  diagram.show(row.node, row.path.map((step) => step.node.move).filter((move) => move).at(-1));
  showDetails(byId('details'), row, { select: choose, showSource, explain: () => enqueue(explainSelected) });
  showSizes(byId('sizes'), row, choose);
  history.replaceState(null, '', row.address);
}

/**
 * Moves the list alone, and not the page around it.
 * @param {Row} row
 */
function scrollToRow(row) {
  const [line, frame] = [row.line.getBoundingClientRect(), tree.getBoundingClientRect()];
  if (line.top < frame.top || line.bottom > frame.bottom) tree.scrollTop += line.top - frame.top - frame.height / 4;
}

/** @param {number} id @param {string | null} [skipped] */
async function goTo(id, skipped) {
  await select(await findRow(top, id, skipped));
  await selected.setOpen(true);
  tree.scrollTop += selected.line.getBoundingClientRect().top - tree.getBoundingClientRect().top - tree.clientHeight / 6;
}

/** @param {Row} row */
async function click(row) {
  await row.setOpen(row !== selected || !row.isOpen);
  await select(row);
}

async function explainSelected() {
  const { id, move, text } = selected.node;
  const query = id === null ? `id=${selected.parent?.node.id}&move=${move}` : `id=${id}`;
  showAnswer(byId('answer'), text.title, await fetchJson(`/api/why-row?${query}`));
}

/** @param {'above' | 'below'} way */
function pageAway(way) {
  let row = selected;
  for (let left = tree.clientHeight / row.line.offsetHeight - 2; left > 0; --left) row = row[way] ?? row;
  return row;
}

/** @type {Record<string, () => unknown>} */
const KEYS = {
  ArrowUp: () => select(selected.above),
  ArrowDown: () => select(selected.below),
  ArrowRight: () => (selected.isOpen ? select(selected.children[0]) : selected.setOpen(true)),
  ArrowLeft: () => (selected.isOpen ? selected.setOpen(false) : select(selected.parent)),
  Enter: () => selected.setOpen(!selected.isOpen),
  ' ': () => selected.setOpen(!selected.isOpen),
  PageUp: () => select(pageAway('above')),
  PageDown: () => select(pageAway('below')),
  Home: () => select(top),
  End: () => select(top.lastShown),
  b: () => select(selected.bestChild),
  w: explainSelected,
  c: () => diagram.copy(),
  f: () => [rootDiagram, diagram].forEach(({ board }) => { board.flipped = !board.flipped; }),
};

document.addEventListener('keydown', (event) => {
  const pressesButton = event.target instanceof Element && event.target.matches('button, a') && ['Enter', ' '].includes(event.key);
  if (event.target === moves || event.target === from || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = KEYS[event.key];
  if (!action && event.key !== '/') return;
  event.preventDefault();
  if (action) enqueue(action);
  else moves.select();
});

byId('ask').addEventListener('submit', (event) => {
  event.preventDefault();
  enqueue(async () => {
    // A pruned move has no node to start from, so a line from its row starts with that move.
    const isPruned = selected.node.id === null;
    const line = from.value === 'node' && isPruned ? `${selected.node.move} ${moves.value}` : moves.value;
    const id = (isPruned ? selected.parent : selected)?.node.id;
    /** @type {import('./details.js').Explanation} */
    const explanation = await fetchJson(`/api/why?id=${id}&from=${from.value}&moves=${encodeURIComponent(line)}`);
    await goTo(explanation.reached, explanation.skipped);
    showAnswer(byId('answer'), line.trim() || selected.node.text.title, explanation);
    tree.focus({ preventScroll: true });
  });
});

/** @param {string} address @param {number} fallback */
async function goToAddress(address, fallback) {
  const [number, skipped] = address.slice(1).split('/');
  const id = Number(number);
  await (Number.isInteger(id) && id >= 1 && id <= (top.node.id ?? 0) ? goTo(id, skipped) : goTo(fallback));
}

enqueue(async () => {
  /** @type {{ search: { method: string, text: string, unit: string }, top: import('./outline.js').TreeNode, start: number }} */
  const overview = await fetchJson('/api/tree');
  rootDiagram.show(overview.top);
  showLabels(overview.search, rootDiagram.board.placement.shape.game === 'chess');
  top = new Row(overview.top, null, (row) => enqueue(() => click(row)));
  tree.append(top.element);
  addEventListener('hashchange', ({ newURL }) => enqueue(() => goToAddress(new URL(newURL).hash, overview.start)));
  await goToAddress(location.hash, overview.start);
  if (document.activeElement !== moves) tree.focus({ preventScroll: true });
});
