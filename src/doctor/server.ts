import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { addressOf } from '../client/address.js';
import { Client } from '../client/client.js';
import { graphql } from '../client/graphql.js';
import { answersAt } from '../connection.js';
import { requireSharedKey, type Settings } from '../runtime/settings.js';
import { messageOf } from '../runtime/user-error.js';
import { counted, inWords } from '../runtime/wording.js';
import { fault, note, ok, type Finding } from './finding.js';

const VIEWER = graphql(`
  {
    viewer {
      actor
      grants {
        graph
        role
      }
    }
    graphs(first: 1) {
      totalCount
    }
  }
`);

const PATIENCE_SECONDS = 20;

async function visit(settings: Settings): Promise<Finding> {
  const address = addressOf(settings);
  const { origin } = new URL(address.url);
  const data = await Promise.race([
    new Client(address).request(VIEWER),
    setTimeout(PATIENCE_SECONDS * 1000, undefined, { ref: false }),
  ]);
  if (!data) return fault(`${origin} gave no reply in ${PATIENCE_SECONDS} s. Look at its log, or restart it.`);
  const roles = data.viewer.grants.map(({ graph, role }) => `${inWords(role)} of ${graph}`).join(', ');
  return ok(
    `${origin} reads ${counted(data.graphs.totalCount, 'graph')} for ${data.viewer.actor} (${roles || 'no role'}).`,
  );
}

/** `ofFolder` is the server that has the data folder open. */
export async function checkServer(settings: Settings, ofFolder?: string): Promise<Finding> {
  const { isUrlSet, serverUrl, databaseUrl, host, port } = settings;
  if (isUrlSet) return visit(settings);
  if (ofFolder) return visit({ ...settings, serverUrl: ofFolder });
  if (!settings.key) requireSharedKey(settings);
  const probe = createServer().listen({ host, port });
  try {
    await once(probe, 'listening');
    probe.close();
    return ok(`None is running. "npm start" can listen on ${host}:${port}.`);
  } catch (error) {
    if (!(await answersAt(serverUrl)))
      return fault(
        `None can listen (${messageOf(error)}). Set PORT and VOUCHGRAPH_HOST to a free address of this machine.`,
      );
    if (databaseUrl) return visit(settings);
    return note(
      `A Vouchgraph with another data folder has port ${port}. To use it, set VOUCHGRAPH_DATA_DIR to its folder. To start a second, set PORT.`,
    );
  }
}
