import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Settings } from './settings.js';

type KeySettings = Pick<Settings, 'adminKey' | 'dataFolder'>;

export const adminKeyPath = ({ dataFolder }: KeySettings): string => join(dataFolder, 'admin-key');

/** The key of the setting, or else that of the data folder. */
export function findAdminKey(settings: KeySettings): string | undefined {
  const path = adminKeyPath(settings);
  return settings.adminKey ?? ((existsSync(path) && readFileSync(path, 'utf8').trim()) || undefined);
}

export function makeAdminKey(settings: KeySettings): string {
  const [key, path] = [`vg_${randomBytes(24).toString('base64url')}`, adminKeyPath(settings)];
  writeFileSync(`${path}.new`, `${key}\n`, { mode: 0o600, flush: true });
  renameSync(`${path}.new`, path);
  return key;
}
