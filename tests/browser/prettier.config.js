export default { printWidth: 120, singleQuote: true, arrowParens: 'avoid' };
