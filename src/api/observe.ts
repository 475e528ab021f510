import { randomUUID } from 'node:crypto';
import { Router, type RequestHandler } from 'express';
import { log } from '../runtime/log.js';
import { metrics, registry } from '../runtime/metrics.js';
import type { Store } from '../store/store.js';
import { ALL } from './access/caller.js';
import type { Visit } from './context.js';

/** Gives each request an id, and logs and counts it. A path is logged by its route, since a URL may hold a query. */
export const observed: RequestHandler = (request, response, next) => {
  const given = request.get('x-request-id') ?? '';
  const requestId = (response.locals.requestId = /^[\w.:-]{1,128}$/.test(given) ? given : randomUUID());
  const started = performance.now();
  response.set('x-request-id', requestId).on('close', () => {
    const route = (request.route as { path: string } | undefined)?.path ?? 'other';
    const [status, ms] = [response.statusCode, performance.now() - started];
    metrics.requests.observe({ route, status }, ms / 1000);
    log.info('Request', {
      requestId,
      method: request.method,
      route,
      status,
      ms: Math.round(ms),
      actor: (response.locals as Partial<Visit>).caller?.actor,
    });
  });
  next();
};

export const healthRoutes = (isReady: () => boolean): Router =>
  Router()
    .get(
      '/health',
      (_request, response) =>
        void response.status(isReady() ? 200 : 503).json({ status: isReady() ? 'ok' : 'unavailable' }),
    )
    .get('/health/live', (_request, response) => void response.json({ status: 'ok' }));

export const metricsRoutes = ({ queue }: Store): Router =>
  Router().get('/metrics', async (_request, response) => {
    (response.locals as Visit).caller.require('READER', ALL);
    // The rest is of most use when the database is away.
    metrics.waitingJobs.set(await queue.countWaiting().catch(() => NaN));
    response.type(registry.contentType).send(await registry.metrics());
  });
