import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { getDocument, Util, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { maxBy, groupBy } from '../../../runtime/collections.js';
import { Unreadable } from '../../../runtime/text-file.js';
import { DAMAGED } from '../../containers.js';
import { Problems, type Content } from '../../reader.js';
import { linesOf, type Box, type Page } from './lines.js';
import { outlineOf } from './paragraphs.js';
import { regionsOf } from './regions.js';
import { withoutRunningHeads } from './running-heads.js';

const LIBRARY = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'));

const OPTIONS = {
  cMapUrl: `${LIBRARY}/cmaps/`,
  standardFontDataUrl: `${LIBRARY}/standard_fonts/`,
  isEvalSupported: false,
  // Otherwise a damaged page would read as a shorter one.
  stopAtErrors: true,
  verbosity: 0,
};

const OCR = 'Run OCR on the file, for example with ocrmypdf, and send it again';

export async function readPdf(bytes: Uint8Array): Promise<Content> {
  const pages = withoutRunningHeads(await pagesOf(bytes));
  const blank = pages.filter(({ rows }) => rows.length === 0).map(({ number }) => number);
  if (blank.length === pages.length) throw new Unreadable(`it has no text layer, so it is probably scanned. ${OCR}`);
  const problems = new Problems();
  for (const page of blank) problems.add('NO_TEXT_LAYER', `Page ${page} has no text layer. If it is scanned: ${OCR}.`);
  const regions = pages.flatMap(({ number, rows }) =>
    regionsOf(rows.flat()).map((region) => ({ ...region, page: number })),
  );
  return { ...outlineOf(regions).finish(), problems: problems.list };
}

async function pagesOf(bytes: Uint8Array): Promise<Page[]> {
  const task = getDocument({ ...OPTIONS, data: new Uint8Array(bytes) });
  const pages: Page[] = [];
  let isOpen = false;
  try {
    const document = await task.promise;
    isOpen = true;
    while (pages.length < document.numPages) pages.push(await pageOf(await document.getPage(pages.length + 1)));
    return pages;
  } catch (error) {
    if ((error as Error).name === 'PasswordException')
      throw new Unreadable('it is encrypted. Save a copy without its password');
    throw new Unreadable(isOpen ? `at page ${pages.length + 1}, ${DAMAGED}` : DAMAGED);
  } finally {
    await task.destroy();
  }
}

/** A font that does not say which letters it draws gives these. */
const GARBLED = /[\p{Cc}\p{Co}\ufffd]/gu;

async function pageOf(page: PDFPageProxy): Promise<Page> {
  const items = (await page.getTextContent()).items.filter((item) => 'str' in item).filter(({ str }) => str.trim());
  page.cleanup();
  const angleOf = ({ transform: [a, b] }: { transform: number[] }): number =>
    (Math.round((Math.atan2(b, a) * 18) / Math.PI) * 10 + 360) % 360;
  const sizeOf = (some: { str: string }[]): number => some.reduce((sum, { str }) => sum + str.length, 0);
  // Text at another angle than most is a watermark or a stamp.
  const [angle, upright] = maxBy(groupBy(items, angleOf), ([, some]) => sizeOf(some)) ?? [0, []];
  const viewport = page.getViewport({ scale: 1, rotation: Math.round(angle / 90) * 90 });
  const boxes = upright.map(({ str, transform, width, fontName, dir }, order): Box => {
    const [, , c, d, left, baseline] = Util.transform(viewport.transform, transform) as number[];
    return {
      text: str,
      left,
      right: left + width,
      baseline,
      size: Math.hypot(c, d),
      font: fontName,
      order,
      isRtl: dir === 'rtl',
    };
  });
  const garbled = upright.reduce((sum, { str }) => sum + (str.match(GARBLED)?.length ?? 0), 0);
  return {
    number: page.pageNumber,
    height: viewport.height,
    rows: garbled > sizeOf(upright) / 3 ? [] : linesOf(boxes),
  };
}
