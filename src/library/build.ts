import { derive } from '../construct/derive.js';
import { FORMATS } from '../formats/formats.js';
import { UNREAD } from '../graph/extraction.js';
import { FileReader } from '../jobs/file-reader.js';
import { BUILT_IN_ONTOLOGIES, Ontology, type BuiltInOntology, type OntologyDefinition } from '../ontology/ontology.js';
import type { NamedFile } from '../runtime/text-file.js';
import { quoted, UserError } from '../runtime/user-error.js';
import type { Files } from '../store/files.js';
import type { Engine } from './engine.js';
import { filesOf } from './files.js';
import { graphOf } from './graph.js';
import { Intake } from './intake.js';
import { toolsOf } from './tools.js';
import type { BuildOptions, FileInput, Graph } from './types.js';

const EXTENSIONS = FORMATS.flatMap(({ extensions }) => extensions);
const IRI_PREFIX = 'urn:vouchgraph:memory:entity:';

const inMemory: Pick<Files, 'pieces'> = {
  async *pieces(file) {
    if ('bytes' in file) yield file.bytes;
  },
};

export async function build(sources: FileInput[], options: BuildOptions, engine: Engine): Promise<Graph> {
  const { signal, readLimits } = engine;
  const intake = new Intake(engine, options);
  const terms = await ontologyOf(options);
  const { files, skipped } = await filesOf(sources, EXTENSIONS);
  // The ontology's files may lie in the same folder, and are no sources.
  const isSource = (name: string): boolean => typeof terms === 'string' || !terms.some((file) => file.name === name);
  for (const source of skipped.filter(isSource))
    intake.problems.push({ source, code: 'UNSUPPORTED_FORMAT', message: `${quoted(source)} is in no known format.` });
  async function readAll(reader: FileReader): Promise<OntologyDefinition> {
    const definition = JSON.parse(await reader.ontology(terms)) as OntologyDefinition;
    for (const file of files) if (isSource(file.name)) await intake.read(file, reader);
    return definition;
  }
  const definition = await FileReader.use({ store: { files: inMemory }, readLimits }, readAll, signal);
  await intake.extractProse();
  if (intake.sources.length === 0)
    throw new UserError('NOTHING_READ', `No source could be read. ${intake.problems[0]?.message ?? 'Give one.'}`);

  const ontology = new Ontology(definition);
  const tools = toolsOf(engine.onnx, engine.readers);
  const derived = await derive(
    await intake.stated(ontology),
    ontology,
    { previous: [], minted: 0, iriPrefix: IRI_PREFIX },
    {
      ...tools,
      counsel: { ...tools.counsel, ...(await intake.counsel()) },
      report: async () => signal.throwIfAborted(),
    },
  );
  const unread = new Set(intake.problems.filter(({ code }) => UNREAD.includes(code)).map(({ source }) => source));
  return {
    ...(await graphOf(derived, definition, engine, unread.size)),
    heldOutFacts: intake.heldOut,
    problems: intake.problems,
  };
}

async function ontologyOf({ ontology = 'GENERAL' }: BuildOptions): Promise<BuiltInOntology | NamedFile[]> {
  if (typeof ontology !== 'string') return (await filesOf(ontology, [...EXTENSIONS, 'yaml', 'yml'])).files;
  if (BUILT_IN_ONTOLOGIES.includes(ontology)) return ontology;
  throw new UserError(
    'BAD_USER_INPUT',
    `There is no built-in ontology ${quoted(ontology)}. Give one of ${BUILT_IN_ONTOLOGIES.join(', ')}, or a list of files.`,
  );
}
