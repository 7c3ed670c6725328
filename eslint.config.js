import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const TESTS = [
  'test/**',
  'integration/**',
  'e2e/**',
  'slow/**',
  'desktops/**',
  'soak/**',
  'vendor/*/test/**',
  '*.config.*',
  'vendor/*/*.config.*',
];

export default defineConfig(
  { ignores: ['dist', 'release', 'packaging/arch', '.runtime', 'test-results'] },
  js.configs.recommended,
  { files: ['**/*.ts', '**/*.tsx'], extends: [ts.configs.strict] },
  {
    files: ['**/*.ts', '**/*.tsx'],
    ignores: TESTS,
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreUsingDeclarations: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  { files: TESTS, languageOptions: { globals: globals.node } },
);
