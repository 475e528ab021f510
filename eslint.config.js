import { dirname, relative, resolve, sep } from 'node:path';
import { fileURLToPath, URL } from 'node:url';
import js from '@eslint/js';
import hooks from 'eslint-plugin-react-hooks';
import ts from 'typescript-eslint';

/** What each folder of src/ may import, beside runtime/. Of a folder after "type", it may import only types. */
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
  library: ['graph', 'ontology', 'inference', 'formats', 'sparql', 'construct', 'answer', 'jobs', 'type store'],
  client: ['type ../schema'],
  evaluate: ['graph'],
  agent: ['client'],
  mcp: ['client', 'agent'],
  langchain: ['client', 'agent'],
  doctor: ['inference', 'answer', 'store', 'client', 'connection.js', 'folder-turn.js'],
  cli: [
    'graph',
    'formats',
    'client',
    'evaluate',
    'mcp',
    'doctor',
    'connection.js',
    'fetch-models.js',
    'move.js',
    'serve.js',
  ],
  console: ['client'],
};

const SOURCE = fileURLToPath(new URL('src', import.meta.url));

/** The folder or file directly under src/ that a path is in. */
const partOf = (path) => /^(?:\.\.\/)*[^/]*/.exec(relative(SOURCE, path).replaceAll(sep, '/'))[0];

/** ESLint's own no-restricted-imports passes over import(), and matches a path's text, not where it leads. */
const layers = {
  create({ filename, report }) {
    const own = partOf(filename);
    const allowed = LAYERS[own];
    if (!allowed) return { Program: (node) => report({ node, message: `Add ${own} to LAYERS in eslint.config.js.` }) };
    return {
      'ImportDeclaration, ImportExpression, TSImportType, ExportAllDeclaration, ExportNamedDeclaration[source]'(node) {
        const path = node.source.value;
        if (path === undefined) return report({ node, message: 'Import a fixed path, so that it can be checked.' });
        if (!path.startsWith('.')) return;
        const part = partOf(resolve(dirname(filename), path));
        const isType = node.type === 'TSImportType' || (node.importKind ?? node.exportKind) === 'type';
        if ([own, 'runtime', ...allowed].includes(part) || (isType && allowed.includes(`type ${part}`))) return;
        report({ node, message: `${own} may not import ${part}. See the layout in docs/architecture.md.` });
      },
    };
  },
};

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
  {
    files: ['src/*/**/*.{ts,tsx,js}'],
    plugins: { vouchgraph: { rules: { layers } } },
    rules: { 'vouchgraph/layers': 'error' },
  },
);
