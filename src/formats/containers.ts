import { gunzipSync } from 'node:zlib';
import { unzipSync, type Unzipped } from 'fflate';
import { Unreadable } from '../runtime/text-file.js';

const MAX_EXPANDED_MB = 500;
/** Real documents pack to a tenth or so. */
const MAX_RATIO = 200;
const SMALL = 50e6;

const mostFrom = ({ length }: Uint8Array): number =>
  Math.min(MAX_EXPANDED_MB * 1e6, Math.max(SMALL, length * MAX_RATIO));

const tooLarge = (bytes: Uint8Array): Unreadable =>
  new Unreadable(
    `it expands to more than ${Math.round(mostFrom(bytes) / 1e6)} MB, the limit for an archive of its size`,
  );

export const DAMAGED = 'it is damaged or cut short. Save it again from the program that made it';

export function gunzipped(bytes: Uint8Array): Uint8Array {
  try {
    return gunzipSync(bytes, { maxOutputLength: mostFrom(bytes) });
  } catch (error) {
    throw (error as { code?: string }).code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge(bytes) : new Unreadable(DAMAGED);
  }
}

/** The entries of a ZIP archive that are wanted, by name. */
export function unzipped(bytes: Uint8Array, isWanted: (name: string, size: number) => boolean): Unzipped {
  try {
    return unzipSync(bytes, { filter: ({ name, originalSize }) => isWanted(name, originalSize) });
  } catch {
    throw new Unreadable(DAMAGED);
  }
}

const FOLDERS: Record<string, string> = { word: 'docx', ppt: 'pptx', xl: 'xlsx' };

function kindOfArchive(bytes: Uint8Array): string {
  let [kind, total] = ['zip', 0];
  unzipped(bytes, (name, size) => {
    const [folder] = name.split('/');
    if (Object.hasOwn(FOLDERS, folder)) kind = FOLDERS[folder];
    total += size;
    return false;
  });
  if (total > mostFrom(bytes)) throw tooLarge(bytes);
  return kind;
}

/** Refuses a file whose first bytes belie its extension, an encrypted Office file, and an archive that expands too far. */
export function checkKind(bytes: Uint8Array, extension: string, hasSignature: boolean): void {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const start = buffer.toString('latin1', 0, 1024);
  if (start.startsWith('\xd0\xcf\x11\xe0')) {
    throw new Unreadable(
      buffer.includes('EncryptedPackage', 0, 'utf16le')
        ? 'it is encrypted. Save a copy without its password'
        : 'it is in the format of Office 97 to 2003. Save it as .docx, .pptx or .xlsx',
    );
  }
  if (start.startsWith('{\\rtf')) throw new Unreadable('it is in Rich Text Format. Save it as .docx');
  const signatures: [kind: string, fits: boolean][] = [
    // Viewers allow some bytes before a PDF's signature.
    ['pdf', extension === 'pdf' ? start.includes('%PDF-') : start.startsWith('%PDF-')],
    ['gz', start.startsWith('\x1f\x8b')],
    ['html', extension !== 'md' && /^(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html[\s>])/i.test(start)],
  ];
  const kind = start.startsWith('PK\x03\x04') ? kindOfArchive(bytes) : signatures.find(([, fits]) => fits)?.[0];
  if (kind === extension || (!kind && !hasSignature)) return;
  throw new Unreadable(
    kind && kind !== 'zip'
      ? `its content is that of a .${kind} file. Give it that extension`
      : `its content is not that of a .${extension} file. Save it as one, or give it the extension of its real format`,
  );
}
