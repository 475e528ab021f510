import { RDF_SYNTAXES, type RdfSyntax } from '../rdf/syntaxes.js';
import type { Reader } from './reader.js';

/** A reader is loaded when its first file comes, since some of their libraries take long to load. */
export type Format = { extensions: string[]; mediaType: string } & (
  { text(): Promise<Reader<string>> } | { bytes(): Promise<Reader<Uint8Array>> }
);

const OFFICE = 'application/vnd.openxmlformats-officedocument';

export const FORMATS: Format[] = [
  {
    extensions: ['pdf'],
    mediaType: 'application/pdf',
    bytes: async () => (await import('./documents/pdf/pdf.js')).readPdf,
  },
  {
    extensions: ['docx'],
    mediaType: `${OFFICE}.wordprocessingml.document`,
    bytes: async () => (await import('./documents/docx.js')).readDocx,
  },
  {
    extensions: ['pptx'],
    mediaType: `${OFFICE}.presentationml.presentation`,
    bytes: async () => (await import('./documents/pptx.js')).readPptx,
  },
  {
    extensions: ['html', 'htm', 'xhtml'],
    mediaType: 'text/html',
    text: async () => (await import('./documents/html.js')).readHtml,
  },
  {
    extensions: ['md', 'markdown'],
    mediaType: 'text/markdown',
    text: async () => (await import('./documents/markdown.js')).readMarkdown,
  },
  {
    extensions: ['txt', 'text'],
    mediaType: 'text/plain',
    text: async () => (await import('./documents/plain-text.js')).readPlainText,
  },
  { extensions: ['csv'], mediaType: 'text/csv', text: async () => (await import('./tables/delimited.js')).readCsv },
  {
    extensions: ['tsv', 'tab'],
    mediaType: 'text/tab-separated-values',
    text: async () => (await import('./tables/delimited.js')).readTsv,
  },
  {
    extensions: ['xlsx', 'xlsm'],
    mediaType: `${OFFICE}.spreadsheetml.sheet`,
    bytes: async () => (await import('./tables/xlsx.js')).readXlsx,
  },
  {
    extensions: ['json'],
    mediaType: 'application/json',
    text: async () => (await import('./tables/json.js')).readJson,
  },
  {
    extensions: ['jsonl', 'ndjson'],
    mediaType: 'application/jsonl',
    text: async () => (await import('./tables/json.js')).readJsonLines,
  },
  ...Object.entries(RDF_SYNTAXES).map(([syntax, extensions]) => ({
    extensions,
    mediaType: syntax,
    text: async () => (await import('./rdf.js')).rdfReader(syntax as RdfSyntax),
  })),
];
