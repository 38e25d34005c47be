import js from '@eslint/js';

const PARSERS_OF_MARKUP = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'srcdoc', 'setHTMLUnsafe'];

export default [
  js.configs.recommended,
  {
    rules: {
      // The type check knows the globals, and finds these.
      'no-undef': 'off',
      eqeqeq: 'error',
      'no-eval': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-restricted-properties': [
        'error',
        ...PARSERS_OF_MARKUP.map(property => ({ property, message: "A NewGRF's text must stay text." })),
      ],
    },
  },
];
