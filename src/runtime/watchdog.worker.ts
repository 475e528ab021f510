// Ends a confined process that outgrows its limit or outlives its server, however busy its main thread is.
import { workerData } from 'node:worker_threads';

const server = process.ppid;

setInterval(() => {
  if (process.memoryUsage.rss() > (workerData as number) * 2 ** 20 || process.ppid !== server)
    process.kill(process.pid, 'SIGKILL');
}, 50);
