import { byId, fetchJson, fill, h } from '../../common/web/page/dom.js';
import { Diagram, showDetails } from './details.js';
import { findRow, Row } from './outline.js';
import { showSizes } from './sizes.js';

const tree = byId('tree');
const moves = /** @type {HTMLInputElement} */ (byId('moves'));
const rootDiagram = new Diagram(byId('root'), 'Root');
const diagram = new Diagram(byId('selected'), 'Selected');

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
  showDetails(byId('details'), row, { select: choose, showSource });
  showSizes(byId('sizes'), row, choose);
  history.replaceState(null, '', `#${row.node.id ?? row.parent?.node.id}`);
}

/**
 * Moves the list alone, and not the page around it.
 * @param {Row} row
 */
function scrollToRow(row) {
  const [line, frame] = [row.line.getBoundingClientRect(), tree.getBoundingClientRect()];
  if (line.top < frame.top || line.bottom > frame.bottom) tree.scrollTop += line.top - frame.top - frame.height / 4;
}

/** @param {number} id */
async function goTo(id) {
  await select(await findRow(top, id));
  await selected.setOpen(true);
  tree.scrollTop += selected.line.getBoundingClientRect().top - tree.getBoundingClientRect().top - tree.clientHeight / 6;
}

/** @param {Row} row */
async function click(row) {
  await row.setOpen(row !== selected || !row.isOpen);
  await select(row);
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
  c: () => diagram.copy(),
  f: () => [rootDiagram, diagram].forEach(({ board }) => { board.flipped = !board.flipped; }),
};

document.addEventListener('keydown', (event) => {
  const pressesButton = event.target instanceof HTMLButtonElement && ['Enter', ' '].includes(event.key);
  if (event.target === moves || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = KEYS[event.key];
  if (!action && event.key !== '/') return;
  event.preventDefault();
  if (action) enqueue(action);
  else moves.select();
});

byId('ask').addEventListener('submit', (event) => {
  event.preventDefault();
  enqueue(async () => {
    const id = (selected.path[1]?.node.id ?? top.node.id);
    /** @type {{ paragraphs: string[], reached: number }} */
    const { paragraphs, reached } = await fetchJson(`/api/why?id=${id}&moves=${encodeURIComponent(moves.value)}`);
    const answer = byId('answer');
    fill(answer,
      h('div', { class: 'row heading' }, h('h2', {}, `Why ${moves.value}`),
        h('button', { onclick: () => { answer.hidden = true; } }, 'Close')),
      paragraphs.map((paragraph) => h('p', {}, paragraph))).hidden = false;
    await goTo(reached);
    tree.focus({ preventScroll: true });
  });
});

/** @param {number} fallback */
function nodeInAddress(fallback) {
  const id = Number(location.hash.slice(1));
  return Number.isInteger(id) && id >= 1 && id <= (top.node.id ?? 0) ? id : fallback;
}

enqueue(async () => {
  /** @type {{ search: { text: string }, top: import('./outline.js').TreeNode, start: number }} */
  const overview = await fetchJson('/api/tree');
  byId('search').textContent = overview.search.text;
  rootDiagram.show(overview.top);
  if (rootDiagram.board.placement.shape.game === 'chess') moves.placeholder = 'A line, such as e4 Nf6';
  top = new Row(overview.top, null, (row) => enqueue(() => click(row)));
  tree.append(top.element);
  addEventListener('hashchange', () => enqueue(() => goTo(nodeInAddress(overview.start))));
  await goTo(nodeInAddress(overview.start));
  if (document.activeElement !== moves) tree.focus({ preventScroll: true });
});
