import { Router } from 'express';
import type { Keeper } from '../../jobs/keeper.js';
import { download } from './download.js';

export const backupRoutes = (keeper: Keeper): Router =>
  Router()
    .get('/backup', (_request, response) =>
      keeper.backUp((bytes) => download(response, 'vouchgraph.backup', 'application/gzip', bytes)),
    )
    .post('/restore', async (request, response) => {
      response.json({ graphs: await keeper.restore(request, request.query.replace === 'true') });
    });
