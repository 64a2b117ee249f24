// The page's top bar, and the alarm under it.
import { byId, h } from '../../../common/web/page/dom.js';
import { icon } from '../../../common/web/page/icons.js';
import { startEditing } from './editor.js';
import { databaseDialog, savedGamesDialog } from './game_lists.js';
import { newGameDialog } from './new_game.js';
import { openDialog } from './open.js';
import { saveDialog } from './save.js';
import { offline, state } from './session.js';
import { changeView, view } from './settings.js';
import { settingsDialog } from './settings_dialog.js';
import { shareDialog } from './share.js';
import { button, changed, redraw } from './widgets.js';
import { t } from './words.js';

byId('logo').addEventListener('click', () => changeView({ home: !view.home, draft: '' }));
addEventListener('beforeunload', (event) => state?.storage.failure && event.preventDefault());

export function showBar() {
  const { entry, failure } = state.storage;
  if (changed('brand', null)) {
    document.title = byId('brand').textContent = t('Chuhe');
    byId('logo').title = t('First screen');
  }
  redraw('menu', state.database, () => [
    button(t('New game'), () => newGameDialog(), { icon: 'plus' }),
    button(t('My games'), savedGamesDialog, { icon: 'games' }),
    button(t('Open'), openDialog, { icon: 'folder' }),
    state.database && button(t('Database'), () => databaseDialog(false), { icon: 'search', id: 'database-button' }),
    button(t('Set up'), startEditing, { icon: 'grid' }),
    button(t('Share'), shareDialog, { icon: 'share' }),
    button(t('Save'), () => saveDialog(), { icon: 'download' }),
    button(t('Settings'), settingsDialog, { icon: 'settings' })]);
  const saved = Boolean(entry) && !failure && !offline;
  redraw('saved', saved, () => saved && [icon('check'), t('Saved in My games')]);
  redraw('alarm', [offline, failure], () => {
    if (offline) return h('p', {}, t('No connection to chuhe-play. Trying again…'));
    return failure ? [h('p', {}, h('strong', {}, t('Your changes are not being saved.')), ' ', failure), button(t('Save to a file'), () => saveDialog())] : null;
  });
}
