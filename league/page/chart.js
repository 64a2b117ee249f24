// A line chart with a scale on both axes.
import { fill, h, svg } from '../../common/web/page/dom.js';

/**
 * @typedef {object} Plot
 * @property {{ kind: string, points: number[][] }[]} lines
 * @property {{ value: number, text: string, kind?: string }[]} levels the labelled lines across
 * @property {(value: number) => number} placeOf in per cent from the top
 * @property {number} last the value at the right edge; the left is 0
 * @property {number} [current] the place to point out
 * @property {(value: number) => { text: string, at: number }} [tick] turns a round number into a mark below
 */

/** 1, 2 or 5 times a power of ten, and at least `least`. @param {number} least */
export function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

export class Chart {
  #picture = svg('svg', { class: 'score-graph', role: 'img', viewBox: '0 0 100 100', preserveAspectRatio: 'none' });
  #levels = h('div', { class: 'levels' });
  #ticks = h('div', { class: 'ticks' });
  element = h('div', { class: 'chart' }, this.#levels, this.#picture, this.#ticks);
  #last = 1;

  /** @param {string} label @param {(place: number) => void} [onSelect] */
  constructor(label, onSelect) {
    this.#picture.setAttribute('aria-label', label);
    if (!onSelect) return;
    this.#picture.classList.add('selectable');
    this.#picture.addEventListener('click', (event) => {
      const { left, width } = this.#picture.getBoundingClientRect();
      onSelect(Math.round(((event.clientX - left) / width) * this.#last));
    });
  }

  /** @param {Plot} plot */
  show({ lines, levels, placeOf, last, current, tick = (at) => ({ text: String(at), at }) }) {
    this.#last = Math.max(1, last);
    const across = (/** @type {number} */ place) => ((100 * place) / this.#last).toFixed(2);
    const down = (/** @type {number} */ value) => placeOf(value).toFixed(2);
    fill(this.#picture, levels.map(({ value, kind = '' }) => svg('path', { class: `axis ${kind}`, d: `M0 ${down(value)}H100` })),
      lines.filter(({ points }) => points.length > 0).map(({ kind, points }) =>
        svg('path', { class: `line ${kind}`, d: `M${points.map(([place, value]) => `${across(place)} ${down(value)}`).join('L')}` })),
      current !== undefined && svg('path', { class: 'current', d: `M${across(current)} 0V100` }));
    fill(this.#levels, levels.map(({ value, text, kind }) => h('span', { class: kind, style: { top: `${down(value)}%` } }, text)));
    const step = roundStep(Math.max(1, this.#last / 6 / (tick(1).at - tick(0).at)));
    const ticks = [];
    for (let value = 0; tick(value).at <= this.#last; value += step) if (tick(value).at >= 0) ticks.push(tick(value));
    fill(this.#ticks, ticks.map(({ text, at }) => h('span', { style: { left: `${across(at)}%` } }, text)));
  }
}
