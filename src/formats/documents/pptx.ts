import { posix } from 'node:path';
import type { Element, ParentNode } from 'domhandler';
import { findAll, findOne, textContent } from 'domutils';
import { decodeText, Unreadable } from '../../runtime/text-file.js';
import { DAMAGED, unzipped } from '../containers.js';
import { Problems, type Content } from '../reader.js';
import { parseMarkup } from './markup.js';
import { oneLine, Outline, raised } from './outline.js';

const all = (parent: ParentNode, ...names: string[]): Element[] =>
  findAll(({ name }) => names.includes(name), parent.children);
const first = (parent: ParentNode, wanted: string): Element | null =>
  findOne(({ name }) => name === wanted, parent.children);

/** Such as "title" or "ftr". */
const roleOf = (shape: Element): string => first(shape, 'p:ph')?.attribs.type ?? '';

const REPEATED = ['ftr', 'hdr', 'dt', 'sldNum'];
const LAYOUTS = /^ppt\/(?:slideLayouts|slideMasters|theme)\//;

/** Each slide is a page under its title, followed by its diagrams' text and its speaker's notes. */
export function readPptx(bytes: Uint8Array): Content {
  const parts = unzipped(bytes, (name) => /\.(?:xml|rels)$/.test(name) && !LAYOUTS.test(name));
  function open(path?: string): ParentNode {
    if (!path || !Object.hasOwn(parts, path)) throw new Unreadable(DAMAGED);
    return parseMarkup(decodeText(parts[path]), true);
  }
  function linksOf(path: string): { id: string; type: string; target: string }[] {
    const list = `${posix.dirname(path)}/_rels/${posix.basename(path)}.rels`;
    return (parts[list] ? all(open(list), 'Relationship') : []).map(({ attribs: { Id, Type = '', Target = '' } }) => ({
      id: Id,
      type: posix.basename(Type),
      target: posix.resolve('/', posix.dirname(path), Target).slice(1),
    }));
  }

  const [outline, problems] = [new Outline(), new Problems()];
  const paths = new Map(linksOf('ppt/presentation.xml').map(({ id, target }) => [id, target]));
  const listed = all(open('ppt/presentation.xml'), 'p:sldId').filter(({ attribs }) => attribs['r:id']);
  for (const [at, { attribs }] of listed.entries()) {
    const path = paths.get(attribs['r:id']);
    const slide = open(path);
    if (/^(?:0|false)$/.test(first(slide, 'p:sld')?.attribs.show ?? '')) {
      problems.add('LEFT_OUT', `Slide ${at + 1} is hidden, and was left out.`);
      continue;
    }
    outline.page = at + 1;
    addSlide(slide, outline);
    for (const { type, target } of linksOf(path!)) {
      const notes = type === 'notesSlide' ? all(open(target), 'p:sp').filter((shape) => roleOf(shape) === 'body') : [];
      for (const text of (type === 'diagramData' ? [open(target)] : notes).flatMap(paragraphsOf))
        outline.paragraph(text);
      if (type === 'chart')
        problems.add('LEFT_OUT', `A chart on slide ${at + 1} was left out. Send its data as a table.`);
    }
  }
  return { ...outline.finish(), problems: problems.list };
}

function addSlide(slide: ParentNode, outline: Outline): void {
  const shapes = all(slide, 'p:sp', 'a:tbl').filter((shape) => !REPEATED.includes(roleOf(shape)));
  const title = shapes.find((shape) => /title$/i.test(roleOf(shape)) && roleOf(shape) !== 'subTitle');
  outline.heading(1, title ? paragraphsOf(title).join(' ') : '');
  for (const shape of shapes) {
    if (shape.name === 'a:tbl') addTable(shape, outline);
    else if (shape !== title) for (const text of paragraphsOf(shape)) outline.paragraph(text);
  }
}

function addTable(table: Element, outline: Outline): void {
  const rows: string[][] = [];
  for (const line of all(table, 'a:tr')) {
    const row: string[] = [];
    for (const cell of all(line, 'a:tc')) {
      const { hMerge, vMerge } = cell.attribs;
      row.push((hMerge ? row.at(-1) : vMerge ? rows.at(-1)?.[row.length] : paragraphsOf(cell).join(' ')) ?? '');
    }
    rows.push(row);
  }
  outline.table({ rows, headerRows: Number(first(table, 'a:tblPr')?.attribs.firstRow === '1') });
}

function paragraphsOf(shape: ParentNode): string[] {
  const withRun = (before: string, run: Element): string => {
    const { baseline = '0', strike = 'noStrike' } = first(run, 'a:rPr')?.attribs ?? {};
    const text = run.name === 'a:br' ? ' ' : strike === 'noStrike' ? textContent(all(run, 'a:t')) : '';
    return before + (parseInt(baseline) > 0 ? raised(text, before) : text);
  };
  return all(shape, 'a:p')
    .map((paragraph) => oneLine(all(paragraph, 'a:r', 'a:fld', 'a:br').reduce(withRun, '')))
    .filter(Boolean);
}
