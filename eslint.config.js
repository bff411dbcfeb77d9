import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { noImportCycle } from './scripts/no-import-cycle.mjs';

// A folder may import only from the folders before it.
const pureLayers = [
  'base',
  'numeric',
  'formats',
  'corpus',
  'signal',
  'speech',
  'learn',
  'reduce',
  'analyses',
];
const layers = [...pureLayers, 'runtime', 'protocol', 'extension', 'webview', 'cli'];
const analyses = readdirSync(new URL('src/analyses', import.meta.url));
const machineAccess = '^(node:)?(fs|fs/promises|child_process|worker_threads|https?|net)$';

const pageFeatures = readdirSync(new URL('src/webview/features', import.meta.url));
const throughActions = {
  regex: '/state/store$',
  allowTypeImports: true,
  message: 'Change the store through its actions.',
};
const withoutDom = {
  regex: '^\\.\\./(?!\\.\\./|host/host-error$)',
  message: 'The store reaches the page only through its ports.',
};

function importRules(layer, siblings = [], more = []) {
  const later = [...layers.slice(layers.indexOf(layer) + 1), ...siblings];
  const patterns = [
    later.length > 0 && {
      regex: `^(\\.\\./)+(${later.join('|')})/`,
      message: 'See the layers in docs/architecture.md.',
    },
    layer !== 'extension' && { regex: '^vscode$', message: 'Only extension/ talks to VS Code.' },
    pureLayers.includes(layer) && {
      regex: machineAccess,
      message: 'Use the files and pool that a job is handed.',
    },
    ...more,
  ];
  return { 'no-restricted-imports': ['error', { patterns: patterns.filter(Boolean) }] };
}

// The editor shows what a job throws. Git's own flags may be named anywhere.
const namesFlag = String.raw`/(?<!git \w+)( | \()--[a-z]{2}|"tunemap [a-z]/`;
const flagRules = {
  'no-restricted-syntax': [
    'error',
    {
      selector: `:matches(Literal[value=${namesFlag}], TemplateElement[value.raw=${namesFlag}]):not(Property[key.name='commandLine'] *)`,
      message: "Name an option with optionError, or give the command line's wording as commandLine.",
    },
  ],
};

export default defineConfig(
  { ignores: ['dist', '.tools', 'src/numeric/compiled'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: ['src/numeric/assembly/**'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { tunemap: { rules: { 'no-import-cycle': noImportCycle } } },
    rules: {
      'tunemap/no-import-cycle': 'error',
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  { files: ['src/numeric/assembly/**'], rules: { eqeqeq: 'off' } },
  { files: ['test/**', 'bench/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
  { files: [...pureLayers, 'extension', 'webview'].map((layer) => `src/${layer}/**`), rules: flagRules },
  layers.map((layer) => ({ files: [`src/${layer}/**`], rules: importRules(layer) })),
  analyses.map((name) => ({
    files: [`src/analyses/${name}/**`],
    rules: importRules(
      'analyses',
      analyses.filter((other) => other !== name),
    ),
  })),
  { files: ['src/webview/*/**'], rules: importRules('webview', [], [throughActions]) },
  pageFeatures.map((name) => ({
    files: [`src/webview/features/${name}/**`],
    rules: importRules(
      'webview',
      [],
      [
        throughActions,
        { regex: '^\\.\\.($|/[^.])', message: 'Features meet in the store and in `contributions`.' },
      ],
    ),
  })),
  {
    files: ['src/webview/state/**'],
    rules: {
      ...importRules('webview', [], [withoutDom]),
      'no-restricted-globals': ['error', 'window', 'document'],
    },
  },
);
