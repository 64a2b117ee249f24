// The names and clocks above and below the board.
import { h } from '../../../common/web/page/dom.js';
import { settings } from './settings.js';
import { redraw } from './widgets.js';
import { sideName, t } from './words.js';

/** @type {import('./state.js').State['match']} */
let match = null;
let received = 0;

/** @param {number} milliseconds */
function clockText(milliseconds) {
  if (milliseconds < 10_000) return `0:0${(Math.floor(milliseconds / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** The server's clock decides; this only counts down between its messages. */
function tick() {
  for (const side of [0, 1]) {
    const clock = document.getElementById(`clock-${side}`);
    if (!clock || !match?.clocks) continue;
    const runs = match.running && match.turn === side;
    const left = Math.max(0, match.clocks[side] - (runs ? performance.now() - received : 0));
    if (clock.textContent !== clockText(left)) clock.textContent = clockText(left);
    clock.classList.toggle('runs', runs);
    clock.classList.toggle('low', left < 20_000);
  }
}
setInterval(tick, 100);

/** @param {import('./state.js').State} state */
export function showPlayers(state) {
  if (match !== state.match) received = performance.now();
  match = state.match;
  for (const side of [0, 1]) {
    const human = match?.human === side;
    const name = match ? (human ? t('you') : state.engine.name) : state.players[side] || sideName(state.game, side);
    const level = match && !human && t('levelOf', match.level);
    const active = !state.ending && state.turn === side;
    const timed = Boolean(match?.clocks);
    redraw(settings.flipped === (side === 0) ? 'top-player' : 'bottom-player', [state.game, side, name, level, active, timed], () => [
      h('span', { class: `token ${state.game} side-${side} ${active ? 'active' : ''}`, role: 'img', 'aria-label': sideName(state.game, side) }),
      h('strong', {}, name), h('span', { class: 'muted' }, level),
      timed && h('span', { class: 'clock', id: `clock-${side}`, role: 'timer' })]);
  }
  tick();
}
