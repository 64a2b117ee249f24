// The names, captured pieces and clocks above and below the board.
import { h } from '../../../common/web/page/dom.js';
import { offline, received, state } from './session.js';
import { view } from './settings.js';
import { pieceIcon, redraw } from './widgets.js';
import { pieceName, sideName, t } from './words.js';

/** @param {number} milliseconds */
function clockText(milliseconds) {
  if (milliseconds < 10_000) return `0:0${(Math.floor(milliseconds / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** The session's clock decides; this only counts down between its messages. */
function tick() {
  for (const side of [0, 1]) {
    const clock = document.getElementById(`clock-${side}`);
    const match = clock && state.match;
    if (!match?.clocks || !clock) continue;
    const runs = match.running && match.turn === side && !offline;
    const left = Math.max(0, match.clocks[side] - (runs ? performance.now() - received : 0));
    if (clock.textContent !== clockText(left)) clock.textContent = clockText(left);
    clock.classList.toggle('runs', runs);
    clock.classList.toggle('low', left < 20_000);
  }
}
setInterval(tick, 100);

/** @param {string} letters */
function captured(letters) {
  const label = t('Captured: {}', [...letters].map((letter) => pieceName(state.game, letter)).join(', '));
  return h('span', { class: 'captured', role: 'img', 'aria-label': label, title: label }, [...new Set(letters)].map((kind) =>
    h('span', {}, [...letters].filter((letter) => letter === kind).map(() => pieceIcon(state.game, kind)))));
}

export function showPlayers() {
  const { game, match, players, ending, turn } = state;
  for (const side of [0, 1]) {
    const engine = match?.human === 1 - side;
    const name = engine ? state.engine.name : players[side] || sideName(game, side);
    const level = engine && t('level {}', match.level);
    const active = !ending && turn === side;
    const timed = Boolean(match?.clocks);
    const taken = state.captured[side];
    redraw(view.flipped === (side === 0) ? 'top-player' : 'bottom-player', [game, side, name, level, active, timed, taken], () => [
      h('span', { class: `token side-${side} ${active ? 'active' : ''}`, role: 'img', 'aria-label': sideName(game, side) }),
      h('strong', {}, name), level && h('span', { class: 'muted' }, level), taken ? captured(taken) : null,
      timed && h('span', { class: 'clock', id: `clock-${side}`, role: 'timer' })]);
  }
  tick();
}
