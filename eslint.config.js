import js from '@eslint/js';
import ts from 'typescript-eslint';

/** The folders of src/ that each folder may import from, beside runtime/. */
const LAYERS = {
  runtime: [],
  graph: [],
  inference: [],
  rdf: ['graph'],
  ontology: ['graph', 'rdf'],
  formats: ['graph', 'rdf'],
  export: ['graph', 'rdf', 'ontology'],
  sparql: ['graph', 'rdf', 'ontology'],
  construct: ['graph', 'rdf', 'ontology', 'inference'],
  answer: ['graph', 'inference'],
  store: ['graph', 'ontology'],
  jobs: ['graph', 'rdf', 'ontology', 'inference', 'formats', 'export', 'construct', 'answer', 'store'],
  api: ['graph', 'ontology', 'sparql', 'answer', 'store', 'jobs'],
  client: [],
  evaluate: ['graph'],
  mcp: ['client'],
  langchain: ['client'],
  cli: ['graph', 'client', 'evaluate'],
};

const layerRules = Object.entries(LAYERS).map(([folder, allowed]) => {
  const others = Object.keys(LAYERS).filter((other) => ![folder, 'runtime', ...allowed].includes(other));
  const patterns = [{ regex: `^(\\.\\./)+(${others.join('|')})/`, message: 'See the layout in docs/architecture.md.' }];
  return { files: [`src/${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
});

export default ts.config(
  { ignores: ['dist', 'schema', 'src/store/generated', 'models/.work', '.vouchgraph'] },
  js.configs.recommended,
  ts.configs.recommended,
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }] } },
  {
    files: ['{src,bench,models,scripts}/**/*.ts'],
    languageOptions: { parserOptions: { project: 'tsconfig.tools.json' } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
      '@typescript-eslint/await-thenable': 'error',
    },
  },
  {
    files: ['**/*.{js,mjs,cjs}'],
    languageOptions: { globals: { WebAssembly: 'readonly', module: 'readonly', require: 'readonly' } },
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  layerRules,
);
