// A game's scores, move by move. Up is good for the first side.
import { fill, svg } from './dom.js';

/**
 * @typedef {object} Graph
 * @property {(number | null)[][]} series one or two lines of scores in centipawns for the first side, by ply; null is
 *   unknown. One line is drawn as an area, and two in the sides' colours.
 * @property {number} [current] the ply to point out
 * @property {{ index: number, kind: 'inaccuracy' | 'mistake' | 'blunder' }[]} [marks] dots on the first line
 */

const WIDTH = 1000;
/** In per cent from the top. The scale is linear near zero, and flat for won games. @param {number} score */
export const placeOfScore = (score) => 50 - 47 * Math.tanh(score / 500);
/** @param {number} score */
const heightOf = (score) => placeOfScore(score).toFixed(2);

/** Fills the width of its container; the CSS property `--graph-height` sets its height. It needs base.css. */
export class ScoreGraph {
  element = svg('svg', { class: 'score-graph', role: 'img', viewBox: `0 0 ${WIDTH} 100`, preserveAspectRatio: 'none' });
  #last = 0;

  /**
   * @param {Element} container
   * @param {{ label?: string, onSelect?: (index: number) => void }} [options]
   */
  constructor(container, { label = 'Scores', onSelect } = {}) {
    this.element.setAttribute('aria-label', label);
    container.append(this.element);
    if (!onSelect) return;
    this.element.classList.add('selectable');
    this.element.addEventListener('click', (event) => {
      const { left, width } = this.element.getBoundingClientRect();
      onSelect(Math.max(0, Math.min(this.#last, Math.round(((event.clientX - left) / width) * this.#last))));
    });
  }

  /** @param {Graph} graph */
  show({ series, current, marks = [] }) {
    this.#last = Math.max(0, ...series.map((scores) => scores.length - 1));
    const across = (/** @type {number} */ index) => ((WIDTH * index) / Math.max(1, this.#last)).toFixed(1);
    const lines = series.flatMap((scores, side) => {
      const known = scores.flatMap((score, index) => (score === null ? [] : [[across(index), heightOf(score)]]));
      if (known.length === 0) return [];
      const d = `M${known.join('L')}`;
      if (series.length > 1) return [svg('path', { class: `line ${side === 0 ? 'first' : 'second'}`, d })];
      const area = `${d}V50H${known[0][0]}z`;
      // A nested picture shows only its own half.
      const half = (/** @type {number} */ y, /** @type {string} */ kind) =>
        svg('svg', { y, width: WIDTH, height: 50, viewBox: `0 ${y} ${WIDTH} 50` }, svg('path', { class: `area ${kind}`, d: area }));
      return [half(0, 'first'), half(50, 'second'), svg('path', { class: 'line', d })];
    });
    fill(this.element, svg('path', { class: 'axis', d: `M0 50H${WIDTH}` }), lines,
      current !== undefined && svg('path', { class: 'current', d: `M${across(current)} 0V100` }),
      marks.map(({ index, kind }) =>
        svg('path', { class: `dot ${kind}`, d: `M${across(index)} ${heightOf(series[0]?.[index] ?? 0)}h0.01` })));
  }
}
