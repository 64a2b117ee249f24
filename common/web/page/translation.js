// Texts in the reader's language. scripts/update-po collects the literals that are given to `t` and `msg`.

/** @type {Record<string, string | undefined>} */
let translations = {};

/** @param {Record<string, string | undefined>} words by their English */
export function setWords(words) {
  translations = words;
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
