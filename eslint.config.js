import js from '@eslint/js'
import prettier from 'eslint-config-prettier'
import vue from 'eslint-plugin-vue'
import { defineConfig, includeIgnoreFile } from 'eslint/config'
import typescript from 'typescript-eslint'

/** A folder of src-main may import only those before it. */
const PURE = [
  'corpus',
  'classifier',
  'division',
  'knowledge',
  'classes',
  'hmm',
  'mapping',
  'learner',
  'morphology',
  'tagging',
  'evaluation',
  'experiments',
  'formats',
]
const FRONTS = ['library', 'cli', 'desktop']
const LAYERS = [...PURE, 'project', 'jobs', 'workbench', ...FRONTS]

const only = (regex, message) => ({ regex, message })
const NO_PLATFORM = only('^(node:|piscina|@photostructure/)', 'This layer is plain functions over data.')
const NO_ELECTRON = only('^electron$', 'Only desktop/ imports Electron.')
const NO_VUE = only('^(vue|pinia)$|src-renderer', 'Only the renderer imports Vue.')
const folders = (names) => `^\\.{1,2}/(\\.\\./)*(${names.join('|')})/`

function restrictionsOf(layer, position) {
  const isFront = FRONTS.includes(layer)
  const forbidden = isFront
    ? LAYERS.filter((other) => other !== layer && other !== 'workbench')
    : LAYERS.slice(position + 1)
  return [
    only(folders(forbidden), isFront ? 'Call only the workbench.' : 'Import only the layers above this one.'),
    NO_VUE,
    ...(layer === 'desktop' ? [] : [NO_ELECTRON]),
    ...(PURE.includes(layer) ? [NO_PLATFORM] : []),
  ]
}

const restrict = (files, patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } })

export default defineConfig(
  includeIgnoreFile(`${import.meta.dirname}/.gitignore`),
  js.configs.recommended,
  typescript.configs.strict,
  vue.configs['flat/recommended'],
  {
    files: ['**/*.vue'],
    languageOptions: { parserOptions: { parser: typescript.parser } },
    rules: { 'no-undef': 'off' },
  },
  {
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'vue/no-v-html': 'error',
      'vue/require-default-prop': 'off',
    },
  },
  {
    files: ['src-main/**', 'src-renderer/**', 'bench/**', 'scripts/**'].flatMap((folder) => [
      `${folder}/*.ts`,
      `${folder}/*.vue`,
    ]),
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['src-main/**/*.ts'],
    ignores: ['src-main/kernel/**'],
    languageOptions: { parserOptions: { project: true } },
    rules: { '@typescript-eslint/no-floating-promises': 'error', '@typescript-eslint/no-misused-promises': 'error' },
  },
  // AssemblyScript is TypeScript, but for its decorators on functions and its use of ==.
  {
    files: ['src-main/kernel/**/*.ts'],
    processor: { preprocess: (text) => [text.replace(/^@inline$/gm, '')], postprocess: (messages) => messages.flat() },
    rules: { eqeqeq: 'off' },
  },
  {
    files: ['test/**'],
    rules: { '@typescript-eslint/no-non-null-assertion': 'off', '@typescript-eslint/no-explicit-any': 'off' },
  },
  restrict(
    ['src-main/{arrays,errors,random,wording}.ts'],
    [only(folders(LAYERS), 'Every layer imports this file.'), NO_PLATFORM],
  ),
  LAYERS.map((layer, position) => restrict([`src-main/${layer}/**/*.ts`], restrictionsOf(layer, position))),
  {
    files: ['src-main/{project,workbench}/**/*.ts'],
    ignores: ['src-main/project/{labels,schema}/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: "Property[key.name='table'][value.value=/^(labels|marks|checks|lost_words|audits)$/]",
          message: "Only project/labels writes people's work.",
        },
      ],
    },
  },
  restrict(['src-main/index.ts'], restrictionsOf('library')),
  restrict(
    ['src-renderer/**/*.{ts,vue}'],
    [
      {
        ...only('src-main/(workbench/types|desktop/contract)$', 'Import only types from here.'),
        allowTypeImports: true,
      },
      only(
        'src-main/(?!(workbench/types|desktop/contract|corpus/direction|errors|wording)$)',
        'The renderer asks the workbench.',
      ),
      NO_PLATFORM,
      NO_ELECTRON,
    ],
  ),
  prettier,
)
