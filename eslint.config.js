import js from '@eslint/js';
import globals from 'globals';

const markup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'];

export default [
  { ignores: ['build/', 'shared/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: 'error',
      'no-eval': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-restricted-properties': ['error',
        ...markup.map((property) => ({ property, message: 'Text must stay text: build elements with dom.js.' }))],
    },
  },
  { files: ['engine/play/wasm/workers/**'], languageOptions: { sourceType: 'script', globals: globals.worker } },
  { files: ['tests/**'], languageOptions: { globals: globals.node } },
];
