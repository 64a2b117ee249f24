// Subtree sizes to scale: a strip for each node on the way to the selected one, divided among its children.
import { fill, h } from '../../common/web/page/dom.js';

/** @typedef {import('./outline.js').Row} Row */

const MOST_STRIPS = 6;

/**
 * @param {HTMLElement} container
 * @param {Row} selected
 * @param {(row: Row) => void} select
 */
export function showSizes(container, selected, select) {
  const parents = selected.path.filter((row) => row.children.some((child) => child.node.nodes > 0));
  fill(container, parents.slice(-MOST_STRIPS).map((parent) => h('div', { class: 'strip' },
    h('span', { class: 'muted' }, parent.node.text.title),
    h('div', { class: 'parts' }, parent.children.filter((child) => child.node.nodes > 0).map((child) => {
      const { kind, nodes, text } = child.node;
      return h('span', {
        class: selected.path.includes(child) ? `${kind} on-path` : kind,
        style: { 'flex-grow': nodes },
        title: `${text.title} ${text.label}: ${nodes.toLocaleString('en')}`,
        onclick: () => select(child),
      }, nodes >= parent.node.nodes / 6 && text.title);
    })))));
}
