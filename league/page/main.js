// The league's page. It asks its server twice a second, or else shows the data that it was saved with.
import { byId, embeddedData, fetchJson, fill, h } from '../../common/web/page/dom.js';
import { GameList } from './games.js';
import { showResults } from './tables.js';
import { GameView, Viewer } from './viewer.js';

/** @typedef {import('./types.js').Game} Game */
/** @typedef {import('./types.js').Report} Report */

/** @type {{ report: Report, games: Game[], earlier: string, later: string } | null} */
const saved = embeddedData();

/** @type {import('./games.js').Source} */
const source = saved ? {
  list: async (skip, count) => saved.games.slice(skip, skip + count),
  game: async (number) => saved.games.find((game) => game.number === number) ?? Promise.reject(new Error(`game ${number} is not on this page`)),
  earlier: saved.earlier,
  later: saved.later,
} : {
  list: (skip, count) => fetchJson(`/api/games?skip=${skip}&count=${count}`),
  game: (number) => fetchJson(`/api/game?number=${number}`),
};

const viewer = new Viewer(byId('viewer'));
/** @type {GameList | undefined} */
let list;
/** @type {string[]} */
let names = [];
/** @type {Game[]} */
let running = [];
/** @type {{ button: HTMLElement, view: GameView }[]} */
const views = [];
let shownReport = '';

/** @param {number} number */
async function open(number) {
  try {
    viewer.show(running.find((game) => game.number === number) ?? await source.game(number), names);
    viewer.panel.scrollIntoView({ block: 'nearest' });
    history.replaceState(null, '', `#${number}`);
    fill(byId('notice'));
  } catch (error) {
    fill(byId('notice'), error instanceof Error && error.message);
  }
}

function showRunning() {
  while (views.length < running.length) {
    const index = views.length;
    const view = new GameView({ coordinates: 'none' });
    const button = h('button', { title: 'Follow this game', onclick: () => open(running[index].number) }, view.element);
    byId('running').append(button);
    views.push({ button, view });
  }
  views.forEach(({ button, view }, index) => {
    button.hidden = index >= running.length;
    if (running[index]) view.show(running[index], names);
  });
  byId('running-panel').hidden = running.length === 0;
}

/** @param {Report} report */
async function showReport(report) {
  const text = JSON.stringify(report);
  if (text === shownReport) return;
  shownReport = text;
  names = report.engines.map(({ name }) => name);
  showResults(report);
  const isFirst = !list;
  list ??= new GameList(byId('games'), source, open, report.settings.game === 'chess' ? 'White' : 'Red');
  await list.show(saved?.games.length ?? report.played, names, running.length > 0);
  if (isFirst && /^#\d+$/.test(location.hash)) await open(Number(location.hash.slice(1)));
  // A game that was followed has ended.
  const followed = viewer.game;
  if (followed?.result === '*' && !running.some(({ number }) => number === followed.number))
    viewer.show(await source.game(followed.number), names);
}

let isCutOff = false;
async function poll() {
  try {
    const state = await fetchJson('/api/state');
    running = state.running;
    if (isCutOff) fill(byId('notice'));
    isCutOff = false;
    await showReport(state.report);
    const followed = running.find(({ number }) => number === viewer.game?.number);
    if (followed && followed.moves.length !== viewer.game?.moves.length) viewer.show(followed, names);
  } catch (error) {
    isCutOff = true;
    running = [];
    fill(byId('notice'), error instanceof TypeError ? 'The league has stopped. These are its last results.' : String(error));
  }
  showRunning();
  setTimeout(poll, isCutOff ? 5000 : 500);
}

if (saved) showReport(saved.report);
else poll();
