import express, { Router, type Request, type RequestHandler } from 'express';
import { UserError } from '../../runtime/user-error.js';
import { formOf, NO_UPDATES, notFetched, type Form } from '../../sparql/form.js';
import { JSON_RESULTS, runQuery } from '../../sparql/query.js';
import type { Application } from '../context.js';
import { refusal } from '../errors.js';
import { stateOf } from './state.js';

const MAX_RESULT_MB = 200;

/** What a client may ask for, the default first. */
const OFFERED: Record<Form, string[]> = {
  solutions: [
    JSON_RESULTS,
    'application/sparql-results+xml',
    'text/csv',
    'text/tab-separated-values',
    'application/json',
    'application/xml',
  ],
  graph: ['text/turtle', 'application/n-triples', 'application/rdf+xml', 'application/ld+json', JSON_RESULTS],
};

const MEANT: Record<string, string> = {
  'application/json': JSON_RESULTS,
  'application/xml': 'application/sparql-results+xml',
};

/** The query operation of the SPARQL 1.1 Protocol. */
export function sparqlRoutes({ store, sparql }: Application): Router {
  const answer: RequestHandler<{ graph: string }> = async (request, response) => {
    const query = queryOf(request);
    const offered = OFFERED[formOf(query)];
    const accepted = request.accepts(offered);
    if (!accepted)
      return void response
        .status(406)
        .json(refusal('BAD_REQUEST', `The result of this query comes as ${offered.join(', ')}. Accept one of them.`));
    const gone = new AbortController();
    response.on('close', () => response.writableFinished || gone.abort());
    const mediaType = MEANT[accepted] ?? accepted;
    const result = await runQuery(sparql, await stateOf(request, store, 'READER'), {
      query,
      mediaType,
      maxMegabytes: MAX_RESULT_MB,
      signal: gone.signal,
    });
    response
      .vary('accept')
      .setHeader('content-type', mediaType.startsWith('text/') ? `${mediaType}; charset=utf-8` : mediaType)
      .end(result);
  };
  const limit = '10mb';
  const path = '/graphs/:graph/sparql';
  return Router()
    .get(path, answer)
    .post(path, express.urlencoded({ limit }), express.text({ type: 'application/sparql-query', limit }), answer);
}

function queryOf(request: Request): string {
  const body = request.body as string | Record<string, unknown> | undefined;
  const given: Record<string, unknown> = { ...request.query, ...(typeof body === 'string' ? { query: body } : body) };
  if (given.update !== undefined || request.is('application/sparql-update')) throw NO_UPDATES;
  const dataset = ['default-graph-uri', 'named-graph-uri'].find((name) => given[name]);
  if (dataset) throw notFetched(dataset);
  if (typeof given.query === 'string') return given.query;
  throw new UserError(
    'BAD_USER_INPUT',
    'Give one query: in the parameter "query", or as a body of the type application/sparql-query.',
  );
}
