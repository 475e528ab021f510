import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';

export const registry = new Registry();

const registers = [registry];

/** No label holds anything of a user's. */
export const metrics = {
  requests: new Histogram({
    registers,
    name: 'vouchgraph_request_seconds',
    help: 'HTTP requests.',
    labelNames: ['route', 'status'],
  }),
  errors: new Counter({
    registers,
    name: 'vouchgraph_errors_total',
    help: 'Errors that callers were given.',
    labelNames: ['code'],
  }),
  subscriptions: new Gauge({ registers, name: 'vouchgraph_subscriptions', help: 'Open subscriptions.' }),
  jobs: new Histogram({
    registers,
    name: 'vouchgraph_job_seconds',
    help: 'Jobs that this process ran.',
    labelNames: ['queue'],
    buckets: [0.1, 1, 10, 60, 600, 3600],
  }),
  waitingJobs: new Gauge({ registers, name: 'vouchgraph_jobs_waiting', help: 'Jobs that no process has taken.' }),
  builds: new Counter({
    registers,
    name: 'vouchgraph_builds_total',
    help: 'Builds that this process ended or paused.',
    labelNames: ['status'],
  }),
  tokens: new Counter({ registers, name: 'vouchgraph_llm_tokens_total', help: 'Prompt and completion tokens.' }),
};

export const measureProcess = (): void => collectDefaultMetrics({ register: registry });
