// A position or a game goes out as a picture, or as a link that holds it.
import { fill, h } from '../../../common/web/page/dom.js';
import { showDialog, toast } from './dialogs.js';
import { gameLink, isLocal, positionLink } from './link.js';
import { drawPicture } from './picture.js';
import { copy, download, gameAsPgn } from './save.js';
import { state } from './session.js';
import { button, field, segments } from './widgets.js';
import { t } from './words.js';

/**
 * Says why the browser refused, unless the user cancelled.
 * @param {Error} error
 */
const complain = (error) => error.name === 'AbortError' || toast(t('Not done: {}', error.message));

/** @param {boolean} wholeGame */
async function picturePart(wholeGame) {
  const canvas = await drawPicture(wholeGame);
  const file = new File([await new Promise((resolve) => canvas.toBlob(/** @type {BlobCallback} */ (resolve)))], 'chuhe.png', { type: 'image/png' });
  const copyPicture = () => navigator.clipboard.write([new ClipboardItem({ [file.type]: file })]).then(() => toast(t('Copied.')), complain);
  return [h('div', { class: 'preview', role: 'img', 'aria-label': t('Picture') }, canvas), h('div', { class: 'buttons' },
    button(t('Save the picture'), () => download(file, file.name), { icon: 'download' }),
    navigator.clipboard && button(t('Copy the picture'), copyPicture, { icon: 'copy' }),
    navigator.canShare?.({ files: [file] }) && button(t('Send the picture'), () => navigator.share({ files: [file] }).catch(complain), { icon: 'share' }))];
}

/** @param {boolean} wholeGame */
async function linkPart(wholeGame) {
  const pgn = wholeGame && (await gameAsPgn());
  const url = pgn ? await gameLink(pgn) : positionLink(state.fen);
  const local = isLocal();
  return [field(t('Link'), h('input', { id: 'link', readonly: true, value: url, onfocus: (event) => event.target.select() })),
    h('div', { class: 'buttons' }, button(t('Copy the link'), () => copy(url), { icon: 'link' }),
      'share' in navigator && !local && button(t('Send the link'), () => navigator.share({ url }).catch(complain), { icon: 'share' })),
    local && h('small', { class: 'muted' }, t('This address works only on your device. Others can paste the link into their own Chuhe.'))];
}

export function shareDialog() {
  const content = h('div', { class: 'sharing' });
  const show = (/** @type {string} */ what) => fill(content, [picturePart, linkPart].map((part) => {
    const place = h('div', {}, part === picturePart && h('div', { class: 'preview' }));
    part(what === 'game').then((made) => fill(place, made), (error) => fill(place, h('p', { class: 'error' }, error.message)));
    return place;
  }));
  showDialog(t('Share'), [segments('what', t('What to share'), [['position', t('This position')], ['game', t('The whole game')]], 'position', show), content], { kind: 'broad' });
  show('position');
}
