import type { Exported } from '../export/exported.js';
import { EXPORTS, type ExportFormat } from '../export/formats.js';
import { batched } from '../runtime/pace.js';
import { quoted, UserError } from '../runtime/user-error.js';
import { pagesOf, RANGED, readPage } from '../store/ranged.js';
import type { GraphState } from '../store/states.js';
import type { Store } from '../store/store.js';

export function exportFormat(name: string): ExportFormat {
  const format = EXPORTS.get(name.toLowerCase());
  if (format) return format;
  throw new UserError(
    'BAD_USER_INPUT',
    `There is no export ${quoted(name)}. Choose from ${[...EXPORTS.keys()].join(', ')} and corrections.`,
  );
}

/** The text of an export, made as it is taken. */
export function exportVersion(
  state: GraphState,
  { write }: ExportFormat,
  { sources, provenance, database }: Store,
): AsyncIterable<string> {
  const { version } = state;
  const exported: Exported = {
    ...state,
    sources: () => sources.all(version),
    quotes: (owners, most) => provenance.quotesWithModels(version, owners, most),
    corrections: () => pagesOf((after) => readPage(database.pool, 'Correction', RANGED.Correction, version, after)),
  };
  const pieces = write(exported);
  return Symbol.asyncIterator in pieces ? pieces : batched(pieces);
}
