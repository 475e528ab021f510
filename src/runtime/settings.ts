import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import type { Limits } from './confined.js';
import { packagePath } from './package-path.js';
import { quoted, UserError } from './user-error.js';

export interface ChatSettings {
  /** `local`, or one of LangChain's providers. */
  provider: string;
  model: string;
  url?: string;
  /** How long one call may take. */
  timeoutSeconds: number;
  /** How many calls may run at once. */
  concurrency: number;
}

export interface JwtSettings {
  jwksUrl: string;
  issuer: string;
  audience: string;
}

export interface Settings {
  port: number;
  /** A worker listens only then. */
  isPortSet: boolean;
  host: string;
  dataFolder: string;
  isDataFolderSet: boolean;
  databaseUrl?: string;
  adminKey?: string;
  jwt?: JwtSettings;
  corsOrigins: string[];
  limits: { requestsPerMinute: number; requestsAtOnce: number; subscriptions: number; dailyTokens: number };
  logLevel: string;
  /** Absent when the chat model is `none`. */
  chat?: ChatSettings;
  hub: { endpoint: string; token?: string; folder: string };
  /** What reading one file may take. */
  readLimits: Limits;
  sparqlSeconds: number;
  /** Holds the verifier's weights and card. */
  verifierFolder: string;
  /** Where the command line finds the server. */
  serverUrl: string;
  /** Then it never opens the data folder. */
  isUrlSet: boolean;
  /** What the command line shows the server, in place of the admin key. */
  key?: string;
}

const DEFAULT_LLM = 'local:HuggingFaceTB/SmolLM2-1.7B-Instruct';

const url = z
  .url({ protocol: /^https?$/, error: 'give a URL that starts with http:// or https://' })
  .transform((text) => text.replace(/\/+$/, ''));

const key = z.string().regex(/^[!-~]+$/, 'use ASCII letters, digits and punctuation, with no spaces');

const portCure = 'give a number from 0 to 65535';

const timeoutCure = 'give a number of seconds, up to a day';

const seconds = z.coerce.number(timeoutCure).positive(timeoutCure).max(86_400, timeoutCure);

const memoryCure = 'give a whole number of megabytes, at least 256';

const concurrencyCure = 'give a whole number from 1 to 256';

const countCure = 'give a whole number above 0';

const count = z.coerce.number(countCure).int(countCure).positive(countCure);

const isOrigin = (text: string): boolean => URL.canParse(text) && new URL(text).origin === text;

const JWT = ['VOUCHGRAPH_JWKS_URL', 'VOUCHGRAPH_JWT_ISSUER', 'VOUCHGRAPH_JWT_AUDIENCE'] as const;

const variables = z.object({
  PORT: z.coerce.number(portCure).int(portCure).min(0, portCure).max(65535, portCure).optional(),
  VOUCHGRAPH_HOST: z.string().default('127.0.0.1'),
  VOUCHGRAPH_DATA_DIR: z.string().optional(),
  VOUCHGRAPH_DATABASE_URL: z
    .string()
    .regex(/^postgres(?:ql)?:\/\//, 'give postgres://USER:PASSWORD@HOST/DATABASE')
    .optional(),
  VOUCHGRAPH_JWKS_URL: z
    .url('give a URL')
    .regex(
      /^(?:https:|http:\/\/(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?\/)/,
      'give a URL that starts with https://, or one on loopback',
    )
    .optional(),
  VOUCHGRAPH_JWT_ISSUER: z.string().optional(),
  VOUCHGRAPH_JWT_AUDIENCE: z.string().optional(),
  VOUCHGRAPH_CORS_ORIGINS: z
    .string()
    .transform((text) =>
      text
        .split(/[\s,]+/)
        .filter(Boolean)
        .map((origin) => origin.toLowerCase().replace(/\/$/, '')),
    )
    .refine((origins) => origins.every(isOrigin), 'give origins such as https://app.example.com, with commas between')
    .default([]),
  VOUCHGRAPH_RATE_LIMIT: count.default(600_000),
  VOUCHGRAPH_MAX_REQUESTS: count.default(2000),
  VOUCHGRAPH_MAX_SUBSCRIPTIONS: count.default(2000),
  VOUCHGRAPH_DAILY_TOKENS: count.default(10_000_000),
  VOUCHGRAPH_LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['error', 'info', 'debug'], 'give error, info or debug'))
    .default('info'),
  VOUCHGRAPH_MODEL_DIR: z.string().default(join(homedir(), '.cache', 'vouchgraph', 'models')),
  VOUCHGRAPH_ADMIN_KEY: key.optional(),
  VOUCHGRAPH_KEY: key.optional(),
  VOUCHGRAPH_LLM: z
    .string()
    .regex(
      /^(?:none|[\w-]+:.+)$/i,
      'give provider:model (such as ollama:qwen3), local: and a hub name or file, or none',
    )
    .default(DEFAULT_LLM),
  VOUCHGRAPH_LLM_URL: url.optional(),
  VOUCHGRAPH_LLM_TIMEOUT: seconds.default(300),
  VOUCHGRAPH_READ_TIMEOUT: seconds.default(600),
  VOUCHGRAPH_READ_MEMORY: z.coerce.number(memoryCure).int(memoryCure).min(256, memoryCure).default(6144),
  VOUCHGRAPH_SPARQL_TIMEOUT: seconds.default(30),
  VOUCHGRAPH_LLM_CONCURRENCY: z.coerce
    .number(concurrencyCure)
    .int(concurrencyCure)
    .min(1, concurrencyCure)
    .max(256, concurrencyCure)
    .default(4),
  VOUCHGRAPH_VERIFIER_DIR: z.string().default(packagePath('models')),
  VOUCHGRAPH_URL: url.optional(),
  HF_ENDPOINT: url.default('https://huggingface.co'),
  HF_TOKEN: z.string().optional(),
});

export const SETTING_NAMES = Object.keys(variables.shape);

/** A variable that is empty counts as unset. */
export function readSettings(environment: NodeJS.ProcessEnv = process.env): Settings {
  const given = Object.entries(environment).map(([name, value]) => [name, value?.trim() || undefined]);
  refuseMisspelt(environment);
  const { data, error } = variables.safeParse(Object.fromEntries(given));
  if (error) {
    const [{ path, message }] = error.issues;
    const name = String(path[0]);
    // Keys and URLs may hold secrets.
    const value = /KEY|URL/.test(name) ? '' : ` ${quoted(environment[name]!)}`;
    throw new UserError('BAD_SETTING', `The setting ${name}${value} cannot be used: ${message}.`);
  }
  const [jwksUrl, issuer, audience] = JWT.map((name) => data[name]);
  const jwt = jwksUrl && issuer && audience ? { jwksUrl, issuer, audience } : undefined;
  if (!jwt && (jwksUrl ?? issuer ?? audience))
    throw new UserError(
      'BAD_SETTING',
      `The setting ${JWT.find((name) => !data[name])} is missing. Tokens need all of ${JWT.join(', ')}.`,
    );
  // Without a URL, the documents that are meant for one's own llama.cpp would go to OpenAI.
  if (/^openai:.*\.gguf$/i.test(data.VOUCHGRAPH_LLM) && !data.VOUCHGRAPH_LLM_URL)
    throw new UserError(
      'BAD_SETTING',
      'A GGUF model needs its server. Set VOUCHGRAPH_LLM_URL, or use local:FILE.gguf.',
    );
  const port = data.PORT ?? 4000;
  const [provider, ...model] = data.VOUCHGRAPH_LLM.split(':');
  return {
    port,
    isPortSet: data.PORT !== undefined,
    databaseUrl: data.VOUCHGRAPH_DATABASE_URL,
    jwt,
    corsOrigins: data.VOUCHGRAPH_CORS_ORIGINS,
    limits: {
      requestsPerMinute: data.VOUCHGRAPH_RATE_LIMIT,
      requestsAtOnce: data.VOUCHGRAPH_MAX_REQUESTS,
      subscriptions: data.VOUCHGRAPH_MAX_SUBSCRIPTIONS,
      dailyTokens: data.VOUCHGRAPH_DAILY_TOKENS,
    },
    logLevel: data.VOUCHGRAPH_LOG_LEVEL,
    host: data.VOUCHGRAPH_HOST,
    dataFolder: resolve(data.VOUCHGRAPH_DATA_DIR ?? '.vouchgraph'),
    isDataFolderSet: data.VOUCHGRAPH_DATA_DIR !== undefined,
    adminKey: data.VOUCHGRAPH_ADMIN_KEY,
    key: data.VOUCHGRAPH_KEY,
    chat:
      model.length > 0
        ? {
            provider: provider.toLowerCase(),
            model: model.join(':'),
            url: data.VOUCHGRAPH_LLM_URL,
            timeoutSeconds: data.VOUCHGRAPH_LLM_TIMEOUT,
            concurrency: data.VOUCHGRAPH_LLM_CONCURRENCY,
          }
        : undefined,
    hub: { endpoint: data.HF_ENDPOINT, token: data.HF_TOKEN, folder: resolve(data.VOUCHGRAPH_MODEL_DIR) },
    readLimits: { seconds: data.VOUCHGRAPH_READ_TIMEOUT, megabytes: data.VOUCHGRAPH_READ_MEMORY },
    sparqlSeconds: data.VOUCHGRAPH_SPARQL_TIMEOUT,
    verifierFolder: resolve(data.VOUCHGRAPH_VERIFIER_DIR),
    serverUrl: data.VOUCHGRAPH_URL ?? graphqlUrl(data.VOUCHGRAPH_HOST, port),
    isUrlSet: data.VOUCHGRAPH_URL !== undefined,
  };
}

/** Names that look like ours and are not. */
export const unknownSettings = (environment: NodeJS.ProcessEnv = process.env): string[] =>
  Object.keys(environment).filter((name) => /^VOUCHGRAPH_/i.test(name) && !SETTING_NAMES.includes(name));

/** A name as it stands, and with each one of its letters dropped. Two names that share one are a slip apart. */
const slipsOf = (name: string): string[] => [name, ...[...name].map((_, at) => name.slice(0, at) + name.slice(at + 1))];

/**
 * A misspelt setting would leave its default in force: another database, or another company's chat model. Other unknown
 * names pass, since Kubernetes sets some for a service called vouchgraph.
 */
function refuseMisspelt(environment: NodeJS.ProcessEnv): void {
  for (const name of unknownSettings(environment)) {
    const slips = slipsOf(name.toUpperCase().replace('_BASE_URL', '_URL'));
    const meant = SETTING_NAMES.find((known) => slipsOf(known).some((slip) => slips.includes(slip)));
    if (meant && environment[name]?.trim())
      throw new UserError('BAD_SETTING', `There is no setting ${name}. Rename it to ${meant}, or unset it.`);
  }
}

export function requireSharedKey({ databaseUrl, adminKey }: Settings): void {
  if (databaseUrl && !adminKey)
    throw new UserError(
      'BAD_SETTING',
      'All processes on one database need the same admin key. Set VOUCHGRAPH_ADMIN_KEY to a long random text.',
    );
}

export function graphqlUrl(host: string, port: number): string {
  const reachable = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${port}/graphql`;
}
