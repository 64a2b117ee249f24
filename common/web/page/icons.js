// Line drawings on a grid of 24.
import { svg } from './dom.js';

/** @type {(x: number, y: number, r: number) => string} */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const PATHS = {
  plus: 'M12 5v14M5 12h14',
  folder: 'M3 6.5h6l2 2.5h10v10H3z',
  games: 'M5 4v16M10 4v16M14 5.5l4.5-1L22 19l-4.5 1z',
  grid: 'M4 4h16v16H4zM4 12h16M12 4v16',
  share: `${ring(6, 12, 2.5)}${ring(18, 5.5, 2.5)}${ring(18, 18.5, 2.5)}M8.3 10.8l7.4-4M8.3 13.2l7.4 4`,
  download: 'M12 4v11M7.5 10.5 12 15l4.5-4.5M4.5 19.5h15',
  settings: `M4 7h8M17 7h3M4 17h3M12 17h8${ring(14.5, 7, 2.5)}${ring(9.5, 17, 2.5)}`,
  first: 'M6 5v14M17 5l-7 7 7 7',
  previous: 'M15 5l-7 7 7 7',
  next: 'M9 5l7 7-7 7',
  last: 'M18 5v14M7 5l7 7-7 7',
  flip: 'M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4',
  pen: 'M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5',
  more: `${ring(5, 12, 1)}${ring(12, 12, 1)}${ring(19, 12, 1)}`,
  undo: 'M8.5 4.5 4 9l4.5 4.5M4 9h10.5a5.25 5.25 0 0 1 0 10.5H10',
  redo: 'M15.5 4.5 20 9l-4.5 4.5M20 9H9.5a5.25 5.25 0 0 0 0 10.5H14',
  hint: 'M9.5 17v-1.5a6.2 6.2 0 1 1 5 0V17zM10 20.5h4',
  flag: 'M5.5 21V4H19l-3 4.5 3 4.5H5.5',
  equal: 'M5 9h14M5 15h14',
  play: 'M7 4.5v15L19 12z',
  again: 'M19.5 12a7.5 7.5 0 1 1-2.4-5.5L19.5 9M19.5 4v5h-5',
  chart: 'M3.5 4v16h17M7 15l4-5 3 3 6-7',
  search: `${ring(10.5, 10.5, 6.5)}M15.5 15.5l5 5`,
  computer: 'M3.5 5h17v11h-17zM8.5 20h7M12 16v4',
  people: `${ring(9, 8, 3.5)}M2.5 20a6.5 6 0 0 1 13 0M16 4.8a3.5 3.5 0 0 1 0 6.4M18 14.6a6.5 6 0 0 1 3.5 5.4`,
  comment: 'M4 5h16v11.5h-9L7 20v-3.5H4z',
  up: 'M12 20V5M6 11l6-6 6 6',
  top: 'M12 21V9M6.5 14.5 12 9l5.5 5.5M5 4.5h14',
  trash: 'M4.5 7h15M9.5 7V4h5v3M6.5 7l1 13h9l1-13',
  close: 'M6 6l12 12M18 6 6 18',
  check: 'M5 12.5l4.5 4.5L19 7.5',
  copy: 'M9 9h11v11H9zM5.5 15H4V4h11v1.5',
  link: 'M10 7l1.7-1.7a4.9 4.9 0 0 1 7 7L17 14M14 17l-1.7 1.7a4.9 4.9 0 0 1-7-7L7 10M9 15l6-6',
  book: 'M12 6.5C10 5 7 4.7 3.5 5v13.5c3.5-.3 6.5 0 8.5 1.5 2-1.5 5-1.8 8.5-1.5V5C17 4.7 14 5 12 6.5V20',
  letter: 'M6 19l6-14 6 14M8.5 14h7',
  move: 'M12 3v18M3 12h18M9.5 5.5 12 3l2.5 2.5M9.5 18.5 12 21l2.5-2.5M5.5 9.5 3 12l2.5 2.5M18.5 9.5 21 12l-2.5 2.5',
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export const icon = (name) => svg('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': true }, svg('path', { d: PATHS[name] }));
