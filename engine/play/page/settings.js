// The choices that the browser keeps. The game itself is kept by the server.

const KEY = 'chuhe-play-1';
const chinese = navigator.language.startsWith('zh');

const DEFAULTS = {
  language: chinese ? 'zh' : 'en',
  /** Empty follows the language. */
  notation: '',
  sound: true,
  lettered: false,
  flipped: false,
  /** The match for which the board was last turned to the player's side. */
  seated: '',
  tab: 'analysis',
  lines: 3,
  side: '0',
  level: 6,
  lively: false,
  minutes: 0,
  increment: 5,
  /** The FEN being set up; empty outside the editor. */
  draft: '',
};

/** @returns {typeof DEFAULTS} */
function load() {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? '{}');
    const fitting = Object.entries(DEFAULTS).filter(([name, value]) => typeof stored[name] === typeof value);
    return { ...DEFAULTS, ...Object.fromEntries(fitting.map(([name]) => [name, stored[name]])) };
  } catch {
    return { ...DEFAULTS };
  }
}

export const settings = load();
export const settingsEvents = new EventTarget();

/** @param {Partial<typeof DEFAULTS>} changes */
export function change(changes) {
  Object.assign(settings, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(settings));
  } catch {
    // With storage turned off, the choices last as long as the page.
  }
  settingsEvents.dispatchEvent(new Event('change'));
}

export const notation = () => settings.notation || (settings.language === 'zh' ? 'chinese' : 'wxf');
