// Draws the state, and sends what the user does. The page knows no rules.
import { byId, fill, h } from '../../../common/web/page/dom.js';
import { showEngine } from './analysis.js';
import { showBar } from './bar.js';
import { showComment } from './comment.js';
import { withdrawStaleToast } from './dialogs.js';
import { showEditor } from './editor.js';
import { showExplorer } from './explorer.js';
import { showChapterBar, showChapters } from './game_lists.js';
import { offerLetters, showHome } from './home.js';
import { listenToKeys } from './keys.js';
import { showMoveList } from './move_list.js';
import { listenForGames } from './open.js';
import { showPlayers } from './players.js';
import { onRefresh } from './refresh.js';
import { showReview } from './review.js';
import { isTreeBehind, start, state } from './session.js';
import { changeView, language, settings, view } from './settings.js';
import { playSound } from './sound.js';
import { showStatus } from './status.js';
import { board, playPremove, showBoard, showScoreBar } from './table.js';
import { showTags } from './tags.js';
import { button, changed, redraw } from './widgets.js';
import { msg, sideName, t } from './words.js';

const TABS = [
  { id: 'review', label: msg('Review'), show: showReview },
  { id: 'tags', label: msg('Game details'), show: showTags },
  { id: 'chapters', label: msg('Chapters'), show: showChapters },
];
/** As in layout.css: the tools have a column of their own. */
const wide = matchMedia('(min-width: 1180px) and (min-aspect-ratio: 3 / 2)');

function showTabs() {
  const tabs = TABS.filter(({ id }) => id !== 'chapters' || state.library.chapters > 1);
  const chosen = tabs.find(({ id }) => id === view.tab) ?? tabs[0];
  redraw('tabs', [chosen.id, tabs.length], () => tabs.map(({ id, label }) =>
    button(t(label), () => changeView({ tab: id }), { role: 'tab', 'aria-selected': id === chosen.id, 'aria-controls': id })));
  for (const { id } of TABS) byId(id).hidden = id !== chosen.id;
  chosen.show();
}

function show() {
  const screen = view.draft ? 'editor' : state.blank || view.home ? 'home' : 'study';
  // Setting these, even to the same value, makes the browser style the whole page again.
  if (changed('screen', [screen, language()])) {
    document.documentElement.lang = language();
    document.body.dataset.screen = screen;
  }
  document.body.classList.toggle('lettered', settings.lettered);
  document.body.classList.toggle('playing', state.playing);
  // The move list and the review would give the answer away.
  document.body.classList.toggle('guessing', ['asking', 'judging', 'wrong'].includes(state.practice?.status ?? ''));
  for (const id of ['home', 'editor', 'study']) byId(id).hidden = id !== screen;
  showBar();
  showBoard();
  showScoreBar();
  showPlayers();
  showHome(screen === 'home');
  if (screen === 'editor') showEditor();
  if (screen !== 'study') return;
  if (changed('busy', isTreeBehind())) byId('moves').ariaBusy = String(isTreeBehind());
  for (const part of [showStatus, showEngine, showExplorer, showChapterBar, showComment, showMoveList, showTabs, offerLetters]) part();
}

/** @param {import('./protocol.js').State} before */
function announce(before) {
  const move = state.ply === before.ply + 1 && state.lastMove;
  if (move) byId('spoken').textContent = `${sideName(state.game, move.side)}: ${move.text}`;
  if (before.playing && !state.playing && state.match?.id === before.match?.id) playSound('end');
  else if (move) playSound(state.check ? 'check' : move.takes ? 'capture' : 'move');
}

function takeSeat() {
  if (state.match && state.match.id !== view.seated) changeView({ seated: state.match.id, flipped: state.match.human === 1 });
}

/** Without a column for the tools, the engine's lines must not end up below the moves. */
function placeEngine() {
  if (wide.matches) byId('tools').prepend(byId('engine'));
  else byId('record').before(byId('engine'));
}

try {
  await start((before) => {
    announce(before);
    withdrawStaleToast();
    // A piece that was picked up in a game must not be put down in its analysis, or in another game.
    if (before.playing !== state.playing || before.record !== state.record) board.letGo();
    takeSeat();
    playPremove();
  });
} catch (error) {
  fill(byId('alarm'), h('p', {}, t('Chuhe cannot start: {}', error instanceof Error ? error.message : String(error))));
  throw error;
}
takeSeat();
placeEngine();
wide.addEventListener('change', placeEngine);
document.querySelector('main')?.removeAttribute('hidden');
onRefresh(show);
listenToKeys();
listenForGames();
