import mammoth from 'mammoth';
import { Unreadable } from '../../runtime/text-file.js';
import { DAMAGED } from '../containers.js';
import type { Content } from '../reader.js';
import { readHtml } from './html.js';

const OPTIONS = {
  styleMap: [
    "p[style-name='Title'] => h1:fresh",
    // One level down, so that the title stays above them.
    ...[1, 2, 3, 4, 5].map((level) => `p[style-name='Heading ${level}'] => h${level + 1}:fresh`),
    "p[style-name='Table Heading'] => p:fresh > strong",
    "p[style-name^='toc '] => !",
  ],
  includeEmbeddedStyleMap: false,
  externalFileAccess: false,
  convertImage: mammoth.images.imgElement(() => Promise.resolve({ src: '' })),
};

const BACK_TO_TEXT = /<a href="#(?:foot|end)note-ref-\d+">↑<\/a>/g;

/** The body with its tracked changes accepted, and then the notes. Headers, footers and comments are left out. */
export async function readDocx(bytes: Uint8Array): Promise<Content> {
  const { value } = await mammoth.convertToHtml({ buffer: Buffer.from(bytes) }, OPTIONS).catch(() => {
    throw new Unreadable(DAMAGED);
  });
  return readHtml(value.replace(BACK_TO_TEXT, ''));
}
