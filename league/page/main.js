// The league's page. It keeps asking its server, or else shows the data that it was saved with.
import { byId, embeddedData, fetchJson, fill } from '../../common/web/page/dom.js';
import { t, useWords } from '../../common/web/page/translation.js';
import { goTo, queryOf, readAddress, rewriteAddress } from './address.js';
import { RunningGames } from './game_view.js';
import { GameList, possibleFilter } from './games.js';
import { savedSource, serverSource } from './source.js';
import { showResults } from './tables.js';
import { isShortcut, Viewer } from './viewer.js';

/** @typedef {import('./types.js').State} State */

const RETRY_MS = 1000;
/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 300;

/** @type {import('./types.js').Saved | null} */
const saved = embeddedData();
useWords(saved?.words ?? await fetchJson('/api/words'));
const source = saved ? savedSource(saved) : serverSource;

/** @type {State | undefined} */
let state;
/** @type {GameList | undefined} */
let list;
/** Counts the games that were asked for, since a later one may arrive first. */
let openings = 0;
let addressTimer = 0;

/** @param {number} game */
const open = (game) => goTo({ ...list?.filter, game });
const viewer = new Viewer(byId('viewer'), { open, onStep, tell });
const boards = new RunningGames(byId('running'), open);

/** Shows a message until the next key or click. @param {string} text */
function tell(text) {
  fill(byId('notice'), text);
}

/** @param {() => unknown} action */
async function attempt(action) {
  try {
    await action();
  } catch (error) {
    tell(error instanceof TypeError && !saved ? t('The league does not answer. To see its games, run league serve on its database.')
      : String(error instanceof Error ? error.message : error));
  }
}

function onStep() {
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(() => {
    const isLive = viewer.isAtEnd && viewer.game?.result === '*';
    rewriteAddress({ ...list?.filter, game: isLive ? readAddress().game : viewer.game?.number, ply: viewer.isAtEnd ? undefined : viewer.ply });
  }, ADDRESS_DELAY_MS);
}

/** @param {number} number @param {number} [ply] */
async function showGame(number, ply) {
  const opening = ++openings;
  const game = state?.running.find((running) => running.number === number) ?? await source.game(number);
  if (opening !== openings || !state) return;
  viewer.show(game, state, ply);
  list?.mark(number);
}

/** Shows what the address says. Without a game there, the board has one in progress, or else the first of the list. */
async function showAddress({ scrolls = true, isNewList = false } = {}) {
  if (!state || !list) return;
  clearTimeout(addressTimer);
  const { filter: asked, game, ply } = readAddress();
  const filter = possibleFilter(asked, state);
  if (queryOf(filter) !== queryOf(asked)) {
    tell(t('A part of the filter does not apply to this event, and was left out.'));
    rewriteAddress({ ...filter, game, ply });
  }
  const isNewFilter = isNewList || queryOf(filter) !== queryOf(list.filter);
  if (isNewFilter) await list.setFilter(filter);
  const number = game ?? state.running[0]?.number ?? list.games[0]?.number;
  if (number !== undefined) await showGame(number, ply);
  if (game !== undefined) {
    if (scrolls || !isInView(viewer.panel)) viewer.panel.scrollIntoView({ block: 'nearest' });
  } else if (scrolls || Object.keys(filter).length > 0) byId('games').querySelector('.head')?.scrollIntoView({ block: isInView(byId('games')) ? 'nearest' : 'start' });
}

/** Whether a panel's upper part shows. @param {HTMLElement} panel */
function isInView(panel) {
  const { top } = panel.getBoundingClientRect();
  return top >= 0 && top < innerHeight / 2;
}

/** Keeps the board up with a game in progress. When that ends, it goes on to the next, unless the game was chosen. */
async function followPlay(/** @type {State} */ { running }, /** @type {boolean} */ hasNewGames) {
  const shown = viewer.game;
  const now = running.find(({ number }) => number === shown?.number);
  const isFree = readAddress().game === undefined && viewer.isAtEnd;
  if (now && state) {
    if (now.moves.length !== shown?.moves.length) viewer.show(now, state);
  } else if (isFree && running.length > 0) await showGame(running[0].number);
  else if (!shown && list?.games[0]) await showGame(list.games[0].number);
  // The game that has ended may not have been stored yet.
  else if (shown?.result === '*' && hasNewGames) await showGame(shown.number).catch(() => {});
}

/** @param {State} next */
async function showState(next) {
  const before = state;
  state = next;
  const isNewReading = before?.reading !== next.reading;
  const hasNewGames = before?.report.played !== next.report.played || before.activity !== next.activity;
  if (isNewReading || hasNewGames) showResults(next);
  const activity = { serving: '', playing: t('Live'), finished: t('Finished'), stopped: t('Stopped') }[next.activity];
  Object.assign(fill(byId('activity'), activity), { hidden: !activity, className: next.activity });
  if (isNewReading) {
    if (before && before.database !== next.database) rewriteAddress({});
    document.body.classList.toggle('live', next.activity === 'playing');
    viewer.clear();
    list = new GameList(byId('games'), source, next, { open, attempt });
    await showAddress({ scrolls: false, isNewList: true });
  } else {
    if (hasNewGames) await list?.update(next);
    await followPlay(next, hasNewGames);
  }
  boards.show(next.running, next.report.engines.map(({ name }) => name), viewer.game?.number, next.activity === 'playing');
}

/** The server holds each request for a moment, and waits at the end of play until this page has asked once more. */
async function poll() {
  const watcher = Math.random().toString(36).slice(2);
  for (;;) {
    try {
      const next = await fetchJson(`/api/state?${queryOf({ watcher, shown: state?.activity })}`);
      fill(byId('connection'));
      await attempt(() => showState(next));
    } catch (error) {
      const lost = state?.activity === 'finished' ? t('The event is finished, and the league has exited. These are the final results.')
        : t('The league has stopped. These are its last results.');
      fill(byId('connection'), error instanceof TypeError ? lost : String(error instanceof Error ? error.message : error));
      if (state?.activity === 'playing') byId('activity').hidden = true;
      await new Promise((resume) => { setTimeout(resume, RETRY_MS); });
    }
  }
}

addEventListener('hashchange', () => attempt(showAddress));
for (const kind of ['keydown', 'pointerdown']) addEventListener(kind, () => tell(''), { capture: true });
document.addEventListener('click', (event) => {
  // A link to the filter that is set already would change nothing, and so not lead to the list.
  if (event.target instanceof HTMLAnchorElement && event.target.href === location.href && !event.defaultPrevented) attempt(showAddress);
});
document.addEventListener('keydown', (event) => {
  if (isShortcut(event) && ['n', 'p'].includes(event.key)) attempt(() => list?.step(event.key === 'n' ? 1 : -1));
});

if (saved) attempt(() => showState({ ...saved, database: 0, reading: '', activity: 'serving', running: [] }));
else poll();
