// Names and numbers as the page writes them.
import { h } from '../../common/web/page/dom.js';
import { t } from '../../common/web/page/translation.js';

/** @param {number} number */
export const count = (number) => number.toLocaleString('en');
/** @param {number} share */
export const percent = (share) => `${(100 * share).toFixed(1)} %`;
/** @param {string} result */
export const resultText = (result) => result.replace('1/2-1/2', '½-½');
/** A cell of a column of numbers that a phone leaves out. @param {'th' | 'td'} tag @param {string | number | false} text */
export const optionalCell = (tag, text) => h(tag, { class: 'number optional' }, text);

/** @param {import('./types.js').Report} report */
export const sideNames = (report) => [report.settings.game === 'chess' ? t('White') : t('Red'), t('Black')];
