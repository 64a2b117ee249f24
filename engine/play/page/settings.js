// The user's choices, which the browser keeps: `settings` for all tabs, and `view` for this one.
import { refresh } from './refresh.js';
import { languageOf } from './words.js';

const KEY = 'chuhe-play-1';

/** @type {Record<string, { name: string, notation: string }>} */
export const LANGUAGES = {
  en: { name: 'English', notation: 'wxf' },
  'zh-Hans': { name: '简体中文', notation: 'chinese' },
  'zh-Hant': { name: '繁體中文', notation: 'traditional' },
  vi: { name: 'Tiếng Việt', notation: 'vietnamese' },
};

/**
 * Values that last in a storage, and the function that changes them.
 * @template {Record<string, unknown>} Values
 * @param {() => Storage} storage
 * @param {Values} defaults
 * @returns {[Values, (changes: Partial<Values>) => void]}
 */
function kept(storage, defaults) {
  const read = () => {
    try {
      const stored = Object.entries(JSON.parse(storage().getItem(KEY) ?? '{}'));
      return Object.fromEntries(stored.filter(([name, value]) => typeof defaults[name] === typeof value));
    } catch {
      return {};
    }
  };
  const values = { ...defaults, ...read() };
  return [values, (changes) => {
    Object.assign(values, changes);
    try {
      // Another tab may have changed other values.
      storage().setItem(KEY, JSON.stringify({ ...read(), ...changes }));
    } catch {
      // With storage turned off, the choices last as long as the page.
    }
    refresh();
  }];
}

export const [settings, change] = kept(() => localStorage, {
  /** Empty follows the browser. */
  language: '',
  /** Empty follows the language. */
  notation: '',
  sound: true,
  lettered: false,
  lettersOffered: false,
  premoves: true,
  book: true,
  lines: innerWidth > 600 ? 3 : 2,
  side: '0',
  level: 6,
  lively: false,
  minutes: 0,
  increment: 5,
});

export const [view, changeView] = kept(() => sessionStorage, {
  flipped: false,
  /** The match for which the board was last turned to the player's side. */
  seated: '',
  tab: 'review',
  /** Of the explorer's moves. */
  source: 'database',
  /** What the database is searched for, which the explorer follows too. */
  search: '',
  side: '',
  /** The FEN being set up; empty outside the editor. */
  draft: '',
  /** The first screen was asked for. */
  home: false,
});

export const language = () => [settings.language, ...navigator.languages].map(languageOf).find(Boolean) ?? 'en';
export const readsChinese = () => language().startsWith('zh');
export const notation = () => settings.notation || LANGUAGES[language()].notation;
export const flip = () => changeView({ flipped: !view.flipped });
/** Leaves the first screen and the editor. */
export const showGame = () => changeView({ draft: '', home: false });
