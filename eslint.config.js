import js from '@eslint/js';
import hooks from 'eslint-plugin-react-hooks';
import ts from 'typescript-eslint';

/** The folders of src/ that each folder may import from, beside runtime/. */
const LAYERS = {
  runtime: [],
  graph: [],
  inference: ['graph'],
  rdf: ['graph'],
  ontology: ['graph', 'rdf'],
  formats: ['graph', 'rdf'],
  export: ['graph', 'rdf', 'ontology'],
  sparql: ['graph', 'rdf', 'ontology'],
  construct: ['graph', 'rdf', 'ontology', 'inference'],
  answer: ['graph', 'rdf', 'ontology', 'inference'],
  store: ['graph', 'ontology'],
  jobs: ['graph', 'rdf', 'ontology', 'inference', 'formats', 'export', 'sparql', 'construct', 'answer', 'store'],
  api: ['graph', 'ontology', 'sparql', 'answer', 'store', 'jobs', 'client', 'agent', 'mcp'],
  client: [],
  evaluate: ['graph'],
  agent: ['client'],
  mcp: ['client', 'agent'],
  langchain: ['client', 'agent'],
  cli: ['graph', 'formats', 'client', 'evaluate', 'mcp'],
  console: ['client'],
};

const layerRules = Object.entries(LAYERS).map(([folder, allowed]) => {
  const others = Object.keys(LAYERS).filter((other) => ![folder, 'runtime', ...allowed].includes(other));
  const patterns = [{ regex: `^(\\.\\./)+(${others.join('|')})/`, message: 'See the layout in docs/architecture.md.' }];
  return { files: [`src/${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
});

export default ts.config(
  {
    ignores: [
      'dist',
      'schema',
      'src/store/generated',
      'models/.work',
      '.vouchgraph',
      'examples/frontend/{dist,src/graphql-env.d.ts}',
    ],
  },
  js.configs.recommended,
  ts.configs.recommended,
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }] } },
  {
    files: ['{src,bench,models,scripts}/**/*.{ts,tsx}'],
    languageOptions: { parserOptions: { project: 'tsconfig.tools.json' } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
      '@typescript-eslint/await-thenable': 'error',
    },
  },
  {
    files: ['src/console/**/*.{ts,tsx}'],
    languageOptions: { parserOptions: { project: 'src/console/tsconfig.json' } },
    plugins: { 'react-hooks': hooks },
    rules: {
      'react-hooks/rules-of-hooks': 'error',
      'react-hooks/exhaustive-deps': 'error',
      'no-restricted-syntax': [
        'error',
        { selector: '[name=/^(dangerouslySetInnerHTML|innerHTML)$/]', message: "Users' text stays text." },
      ],
    },
  },
  {
    files: ['**/*.{js,mjs,cjs}'],
    languageOptions: { globals: { WebAssembly: 'readonly', module: 'readonly', require: 'readonly' } },
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  layerRules,
);
