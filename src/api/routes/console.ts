import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import compression from 'compression';
import express, { Router, type RequestHandler } from 'express';
import { packagePath } from '../../runtime/package-path.js';
import { UserError } from '../../runtime/user-error.js';
import type { Authenticator } from '../access/authenticate.js';
import { refusal } from '../errors.js';

const FOLDER = packagePath('dist/console');
const PAGES = ['/', '/build', '/ask', '/explore', '/audit', '/ontology', '/api'];

/** The component library writes style elements, hence the nonce. Small icons are data URLs. */
const policyOf = (nonce: string): string =>
  [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "connect-src 'self'",
    "img-src 'self' data:",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');

const page: RequestHandler = async (_request, response) => {
  const html = await readFile(`${FOLDER}/index.html`, 'utf8').catch(() => {
    throw new UserError('UNAVAILABLE', 'The console has not been built. Run "npm run build".');
  });
  const nonce = randomBytes(16).toString('base64');
  response
    .set({
      'content-security-policy': policyOf(nonce),
      'cache-control': 'no-store',
      'referrer-policy': 'no-referrer',
      'x-content-type-options': 'nosniff',
      'cross-origin-opener-policy': 'same-origin',
    })
    .type('html')
    .send(html.replaceAll('NONCE', nonce));
};

/** The console's own files, which hold no data and need no key. An asset's name changes with its content. */
export const consoleRoutes = (): Router =>
  Router({ strict: true, caseSensitive: true })
    .get(PAGES, page)
    .use(
      '/assets',
      compression(),
      express.static(`${FOLDER}/assets`, {
        index: false,
        redirect: false,
        immutable: true,
        maxAge: '1y',
        setHeaders: (response) => response.setHeader('x-content-type-options', 'nosniff'),
      }),
      (_request, response) =>
        void response.status(404).json(refusal('NOT_FOUND', 'The console has no such file. Load its page again.')),
    );

/** Trades a key, a token or the ticket of the start-up link for a session. */
export const sessionRoutes = ({ startSession }: Authenticator): Router =>
  Router().post('/session', async (request, response) => {
    response.set('cache-control', 'no-store');
    response.status(201).json(await startSession(request.get('authorization')));
  });
