// Texts in the reader's language. scripts/update-po collects the literals that are given to `t` and `msg`.

/** @type {Record<string, string | undefined>} */
let translations = {};
/** Grows with each new set of translations. */
export let wordsVersion = 0;

/** @param {Record<string, string | undefined>} words by their English */
export function setWords(words) {
  translations = words;
  wordsVersion += 1;
}

/**
 * Takes what `words_json` of common/web/words.h gives.
 * @param {{ language: string, texts: Record<string, string | undefined> }} words
 */
export function useWords({ language, texts }) {
  document.documentElement.lang = language;
  setWords(texts);
}

/**
 * Our language for a tag such as "zh-TW", if there is one.
 * @param {string} tag
 */
export function languageOf(tag) {
  if (/^(zh-(hant|tw|hk|mo)|yue)\b/i.test(tag)) return 'zh-Hant';
  return /^zh\b/i.test(tag) ? 'zh-Hans' : ['en', 'vi'].find((own) => own === tag.toLowerCase().split('-')[0]);
}

/**
 * `{}` stands for the next value, and `{0}` for the first.
 * @param {string} english
 * @param {...(string | number)} values
 */
export function t(english, ...values) {
  let next = 0;
  return (translations[english] || english).replace(/\{(\d?)\}/g, (_, index) => String(values[index === '' ? next++ : index]));
}

/**
 * Only marks a text for translation, as in a table.
 * @param {string} english
 */
export function msg(english) {
  return english;
}

/**
 * Joins those that are there. Chinese puts no space after a sentence.
 * @param {...(string | false | null | undefined)} texts
 */
export const sentences = (...texts) => texts.filter(Boolean).join(' ').replace(/([。！？]) /g, '$1');
