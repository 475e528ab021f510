import { showDownloads } from './cli/progress.js';
import { addressOf, type Connection, type Lease } from './client/address.js';
import { hasStore, takeTurn } from './folder-turn.js';
import type { Settings } from './runtime/settings.js';
import { messageOf, UserError } from './runtime/user-error.js';

/** What a command needs of the data folder, if it has to open it. */
export interface Needs {
  /** Otherwise an interrupted build stays as it is, and spends nothing. */
  runsBuilds?: boolean;
  mayCreate?: boolean;
  /** Lets go of the folder after this long with no request and no build, and opens it again for the next. */
  idleSeconds?: number;
}

interface Found {
  serverUrl: string;
  /** Present for a server of our own. */
  stop?(): Promise<void>;
  isBuilding?(): Promise<boolean>;
}

const PROBE_MS = 2000;

export const answersAt = (serverUrl: string): Promise<boolean> =>
  fetch(new URL('health/live', serverUrl), { signal: AbortSignal.timeout(PROBE_MS) })
    .then(async (response) => (await response.text()) === '{"status":"ok"}')
    .catch(() => false);

/** The server that the settings name, or that has the data folder open, or else one in this process for as long as it is needed. */
export class CommandConnection implements Connection {
  private found?: Promise<Found>;
  private stopped: Promise<void> = Promise.resolve();
  private leases = 0;
  private idle?: NodeJS.Timeout;
  private isClosed = false;

  constructor(
    private readonly settings: Settings,
    private readonly needs: Needs = {},
  ) {}

  async lease(): Promise<Lease> {
    if (this.isClosed) throw new UserError('UNAVAILABLE', 'The command is ending.');
    clearTimeout(this.idle);
    this.leases++;
    const release = (): void => void (--this.leases === 0 && this.restLater());
    const finding = (this.found ??= this.stopped.then(() => this.find()));
    try {
      const { serverUrl, stop } = await finding;
      // Another's server may be gone by the next request.
      if (!stop && this.found === finding) this.found = undefined;
      return { ...addressOf({ ...this.settings, serverUrl }), release };
    } catch (error) {
      await finding.catch(() => this.found === finding && (this.found = undefined));
      release();
      throw error;
    }
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.letGo();
  }

  private restLater(): void {
    const rest = async (timer: NodeJS.Timeout): Promise<void> => {
      const isBuilding = await (await this.found)?.isBuilding?.();
      // A request may have come meanwhile.
      if (this.leases > 0 || this.idle !== timer || this.isClosed) return;
      return isBuilding ? this.restLater() : this.letGo();
    };
    if (!this.needs.idleSeconds) return;
    const timer: NodeJS.Timeout = setTimeout(
      () => void rest(timer).catch((error) => console.error(messageOf(error))),
      this.needs.idleSeconds * 1000,
    );
    this.idle = timer.unref();
  }

  private letGo(): Promise<void> {
    const { found } = this;
    this.found = undefined;
    return (this.stopped =
      found?.then(
        ({ stop }) => stop?.(),
        () => {},
      ) ?? this.stopped);
  }

  private async find(): Promise<Found> {
    const { serverUrl, dataFolder, isUrlSet, isDataFolderSet, databaseUrl } = this.settings;
    if (isUrlSet || databaseUrl) return { serverUrl };
    const isNew = !hasStore(dataFolder);
    // A server that was started from another folder.
    if (isNew && !isDataFolderSet && (await answersAt(serverUrl))) return { serverUrl };
    if (isNew && !this.needs.mayCreate)
      throw new UserError(
        'SERVER_UNREACHABLE',
        `There are no graphs in ${dataFolder}. Make one with "vouchgraph build", or set VOUCHGRAPH_DATA_DIR or VOUCHGRAPH_URL.`,
      );
    const turn = await takeTurn(dataFolder);
    if (turn.serverUrl) return (turn.end(), { serverUrl: turn.serverUrl });
    try {
      if (isNew) console.error(`Making the data folder ${dataFolder}.`);
      const server = await (
        await import('./server.js')
      ).startPrivateServer(this.settings, isNew || Boolean(this.needs.runsBuilds), showDownloads());
      return {
        serverUrl: server.url!,
        stop: () => server.stop().finally(turn.end),
        isBuilding: async () =>
          (await server.store.database.prisma.build.count({ where: { status: { in: ['QUEUED', 'RUNNING'] } } })) > 0,
      };
    } catch (error) {
      turn.end();
      throw error;
    }
  }
}
