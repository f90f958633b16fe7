# Debian 12's ESLint cannot parse syntax newer than 2019's, such as ?. and ??.
root: true
extends: eslint:recommended
parserOptions:
  ecmaVersion: 2019
env:
  browser: true
  es6: true
rules:
  brace-style: error
  camelcase: error
  comma-dangle: [error, always-multiline]
  curly: error
  eqeqeq: error
  indent: [error, 4]
  max-len: [error, 100]
  no-nested-ternary: error
  no-shadow: error
  no-trailing-spaces: error
  no-unused-expressions: error
  no-var: error
  one-var: [error, never]
  prefer-const: error
  quotes: [error, double]
  semi: error
