import { labelledGraph } from '../graph/labelled-graph.js';
import { openGraph } from '../ontology/load-graph.js';
import { readSettings } from '../runtime/settings.js';
import { answererOf } from './answerer.js';
import { build } from './build.js';
import { Engine } from './engine.js';
import { SETTING_NAMES, type Settings } from './settings.js';
import type { Vouchgraph } from './types.js';

/** Loads the models, and downloads the text encoder the first time. */
export async function openVouchgraph(settings: Settings = {}): Promise<Vouchgraph> {
  // The rest of the environment, such as PORT, is the host program's.
  const variables = SETTING_NAMES.map((name) => [name, settings[name] ?? process.env[name]]);
  const engine = await Engine.start(readSettings(Object.fromEntries(variables)));
  return {
    build: (sources, options = {}) => engine.run(() => build(sources, options, engine)),
    fromTriples: ([...triples]) =>
      engine.run(async () =>
        answererOf(engine, {
          ...openGraph(await labelledGraph(triples)),
          factOf: (key) => triples[Number(key)],
          sentencesOf: ({ text }) => [text ?? ''],
        }),
      ),
    close: () => engine.close(),
  };
}
