import { Router, type Request } from 'express';
import { cleanLabel } from '../../graph/extraction.js';
import { exportFormat, exportVersion } from '../../jobs/export-version.js';
import { quoted, UserError } from '../../runtime/user-error.js';
import type { Store } from '../../store/store.js';
import { download } from './download.js';
import { callerOf, stateOf } from './state.js';

const MAX_UPLOAD_MB = 256;
const MAX_UPLOAD = MAX_UPLOAD_MB * 2 ** 20;

/** Files in and out, as streams. */
export function fileRoutes(store: Store): Router {
  return Router()
    .post('/uploads', async (request, response) => {
      const caller = callerOf(request);
      caller.require(
        'EDITOR',
        [...caller.grants.keys()].find((graph) => caller.may('EDITOR', graph)) ?? '',
        'some graph',
      );
      const { fileId, size, digest } = await store.files.keep(bodyOf(request), caller.actor);
      response.status(201).json({ id: fileId, size, digest });
    })
    .get('/sources/:id', async (request, response) => {
      const [source] = await store.sources.find([cleanLabel(request.params.id)]);
      if (!source?.mediaType)
        throw new UserError(
          'SOURCE_NOT_FOUND',
          `There is no source ${quoted(request.params.id)}. A source's field downloadPath gives its path.`,
        );
      callerOf(request).require('EDITOR', (await store.graphs.requireById(source.graphId)).name, 'its graph');
      await download(
        response,
        source.name,
        source.name.endsWith('.gz') ? 'application/gzip' : source.mediaType,
        store.files.pieces(source),
      );
    })
    .get('/graphs/:graph/exports/:format', async (request, response) => {
      const format = exportFormat(request.params.format);
      const state = await stateOf(request, store, format.hasTrail ? 'EDITOR' : 'READER');
      const name = `${state.graph.name}-${state.version.number}${format.suffix}`;
      await download(response, name, `${format.mediaType}; charset=utf-8`, exportVersion(state, format, store));
    });
}

function bodyOf(request: Request): AsyncIterable<Uint8Array> {
  const tooLarge = new UserError(
    'LIMIT_EXCEEDED',
    `An upload may have ${MAX_UPLOAD_MB} MB. Split the file, or compress it with gzip.`,
  );
  if (Number(request.get('content-length')) > MAX_UPLOAD) throw tooLarge;
  if (request.is('multipart') || request.get('content-encoding'))
    throw new UserError(
      'BAD_USER_INPUT',
      "The body must be the file's own bytes, with no form or encoding around them. With curl, use --data-binary @FILE.",
    );
  return (async function* () {
    let size = 0;
    // The request stays open when this stops early, so that the refusal can be sent.
    for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > MAX_UPLOAD) throw tooLarge;
      yield chunk;
    }
  })();
}
