// Games against the engine and between two people.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { click, fenOf, gone, haveMoves, hold, launch, mainLine, newGame, paste, play, press, reach, savedPgn, see } from './app.js';

test('the first screen offers lettered pieces and a game, with book, hint, take-back, draw offer, resignation and rematch', async (t) => {
  const { page } = await launch(t);
  await page.getByRole('radio', { name: 'Lettered pieces' }).check();
  await page.locator('#board .letter').first().waitFor();
  await press(page, /^Play the computer/);
  await press(page, 'Start the game');
  await see(page, '#status', 'Your move');
  assert.equal(await page.locator('.book-move').count(), 0);
  await press(page, 'Opening book');
  await page.locator('.book-move').first().click();
  await haveMoves(page, 2);
  await press(page, 'Take back');
  await haveMoves(page, 0);
  await press(page, 'Hint');
  await see(page, '#status', 'Try ');
  assert.equal(await page.locator('#board .arrow').count(), 1);
  await press(page, 'Offer draw');
  await see(page, '#status', 'declines');
  await press(page, 'Resign');
  await press(page, 'Resign');
  await see(page, '#status-panel.lost', /Black wins.*Red resigned/);
  await press(page, 'Rematch');
  await haveMoves(page, 1);
  assert.equal(await page.getAttribute('#bottom-player .token', 'aria-label'), 'Black');
});

test('a premove is played when the engine has replied', async (t) => {
  const { page } = await launch(t, { takesItsTime: true });
  // No book has this position, so the engine thinks.
  await paste(page, 'rnbakabnr/9/9/p1p3p1p/9/9/P1P3P1P/9/4A4/RNB1KABNR w');
  await newGame(page, { choose: ['This position'], level: 20 });
  await see(page, '#status', 'Your move');
  // A premove must fall between two states, so the page itself presses as soon as the first has come.
  await page.locator('#board .board').evaluate((board) => {
    const before = board.getAttribute('data-fen');
    const watcher = new MutationObserver(() => {
      if (board.getAttribute('data-fen') === before) return;
      watcher.disconnect();
      for (const y of [900, 800]) {
        const { x: clientX, y: clientY } = new DOMPoint(0, y).matrixTransform(/** @type {SVGSVGElement} */ (board).getScreenCTM() ?? undefined);
        for (const type of ['pointerdown', 'pointerup']) board.dispatchEvent(new PointerEvent(type, { clientX, clientY, isPrimary: true, pointerId: 1 }));
      }
      board.setAttribute('data-premoved', String(board.querySelectorAll('.premove').length));
    });
    watcher.observe(board, { attributeFilter: ['data-fen'] });
  });
  await click(page, 'g3g4');
  await see(page, '#moves [data-node="3"]', 'R9+1');
  assert.equal(await page.getAttribute('#board .board', 'data-premoved'), '2');
});

test('a piece dropped after the flag fell does not join the game', async (t) => {
  const { page } = await launch(t);
  await newGame(page, { choose: ['A friend'], seconds: 10 });
  await see(page, '#actions', 'Resign');
  await play(page, 'h2e2 h9g7');
  await hold(page, 'h0g2');
  await see(page, '#status', /Black wins.*Red ran out of time/);
  await page.mouse.up();
  assert.match(await savedPgn(t, page), /\[Result "0-1"\]/);
  assert.deepEqual(await mainLine(page), ['C2.5', 'N8+7']);
  assert.equal(await page.locator('#moves .move').count(), 2);
  await see(page, '#status', 'Black wins');
});

test('a move after resigning is a variation, the result stays, and captured pieces show', async (t) => {
  const { page } = await launch(t);
  await newGame(page, { choose: ['A friend'] });
  await see(page, '#actions', 'Resign');
  await play(page, 'h2h9 i9h9');
  assert.equal(await page.getAttribute('#bottom-player .captured', 'aria-label'), 'Captured: black horse');
  assert.equal(await page.getAttribute('#top-player .captured', 'aria-label'), 'Captured: red cannon');
  await press(page, 'Resign');
  await press(page, 'Resign');
  await see(page, '#status', 'Red resigned');
  await play(page, 'h0g2');
  await see(page, '#moves .variation', 'N2+3');
  await see(page, '#status', /Black wins.*Red resigned/);
  assert.match(await savedPgn(t, page), /\[Result "0-1"\]/);
});

test('running out of time against a bare king is a draw', async (t) => {
  const { page } = await launch(t);
  await paste(page, '4k3/8/8/8/8/8/8/R3K3 w - - 0 1');
  await newGame(page, { choose: ['A friend', 'This position'], seconds: 1 });
  await see(page, '#actions', 'Resign');
  await play(page, 'a1a2 e8e7');
  await see(page, '#status-panel.drawn', /drawn.*White ran out of time, but/);
});

test('from the keyboard, a perpetual check is warned of, and then explained', async (t) => {
  const { page } = await launch(t);
  await paste(page, '4k4/R8/9/9/9/9/9/9/9/3K5 w moves a8a9 e9e8 a9a8 e8e9 a8a9 e9e8');
  await page.keyboard.press('End');
  await page.locator('#moves [data-node="6"][aria-current]').waitFor();
  await page.keyboard.press('m');
  await page.keyboard.type('R9-1\n');
  await see(page, 'dialog', 'perpetual check');
  await page.keyboard.press('Escape');
  await gone(page, 'dialog');
  await haveMoves(page, 6);
  await page.keyboard.type('车九退一\n');
  await press(page, 'Play it anyway');
  await haveMoves(page, 7);
  await page.fill('#typed', 'e8e9');
  await page.keyboard.press('Enter');
  await see(page, '#status', /Black wins.*Red gave perpetual check/);
});

test('chess has en passant, a choice of promotion, and castling by the rook', async (t) => {
  const { page } = await launch(t);
  await paste(page, 'startpos moves e2e4 g8f6 e4e5 d7d5');
  await page.keyboard.press('End');
  await reach(page, 'd5');
  await play(page, 'e5d6 e7e6 d6c7 f8e7 c7b8b5 e8h8');
  await reach(page, 'O-O');
  assert.deepEqual((await mainLine(page)).slice(4), ['exd6', 'e6', 'dxc7', 'Be7', 'cxb8=N', 'O-O']);
});

test('a position of chess is set up with its castling rights, and won against the engine', async (t) => {
  const { page } = await launch(t);
  await paste(page, '4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1');
  await page.locator('body[data-game=chess]').waitFor();
  await press(page, 'Set up');
  await page.getByLabel('White O-O-O').uncheck();
  await click(page, 'e8f8');
  for (const [piece, squares] of [['black rook', 'e8g8'], ['black pawn', 'e7g7']]) {
    await press(page, piece);
    await click(page, squares);
  }
  assert.equal(await page.inputValue('#draft'), '4rkr1/4p1p1/8/8/8/8/8/R3K2R w K');
  await press(page, 'Done');
  await press(page, 'Play from here');
  await press(page, 'Start the game');
  await see(page, '#status', 'Your move');
  await click(page, 'e1g1');
  await see(page, '#status-panel.won', /You win!.*Black is checkmated/);
});

test('an impossible FEN gives its reason at the first press of Done, and the draft outlasts a reload', async (t) => {
  const { page } = await launch(t);
  await press(page, 'Set up');
  await page.fill('#draft', '4k4/9/9/9/9/9/9/9/9/R3K4 b');
  await press(page, 'Done');
  await see(page, '#editor-error', 'the kings face each other');
  await page.reload();
  assert.ok(await page.getByRole('radio', { name: 'Black to move' }).isChecked());
  await click(page, 'e9d9');
  await press(page, 'Done');
  await see(page, '#status', 'Black to move');
  assert.match(await fenOf(page), /^3k5\/.*R3K4 b/);
});

test('in a set-up, a piece is dragged off the board, and the game is changed', async (t) => {
  const { page } = await launch(t);
  await press(page, 'Set up');
  await hold(page, 'a0a1');
  await page.mouse.move(2, 400);
  await page.mouse.up();
  assert.match(await page.inputValue('#draft'), /\/1NBAKABNR w$/);
  await page.getByRole('radio', { name: 'Chess' }).check();
  await press(page, 'Done');
  await see(page, '#status', 'White to move');
});
