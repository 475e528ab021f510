import { Router } from 'express';
import type { Keeper } from '../../jobs/keeper.js';
import { ALL } from '../access/caller.js';
import { download } from './download.js';
import { callerOf } from './state.js';

export const backupRoutes = (keeper: Keeper): Router =>
  Router()
    .get('/backup', async (request, response) => {
      callerOf(request).require('ADMIN', ALL);
      await keeper.backUp((bytes) => download(response, 'vouchgraph.backup', 'application/gzip', bytes));
    })
    .post('/restore', async (request, response) => {
      callerOf(request).require('ADMIN', ALL);
      response.json({ graphs: await keeper.restore(request, request.query.replace === 'true') });
    });
