import 'reflect-metadata';
import { ArgsType, Directive, Field, Int, ObjectType, type ClassType } from 'type-graphql';
import { UserError } from '../runtime/user-error.js';
import type { Listing } from '../store/listing.js';
import { cursorParts, tokenOf } from './tokens.js';

export const DEFAULT_PAGE = 50;
export const MAX_PAGE = 1000;

@ArgsType()
export class PageArgs {
  @Field(() => Int, { nullable: true, defaultValue: DEFAULT_PAGE, description: `At most ${MAX_PAGE}.` })
  first!: number | null;

  @Field(() => String, { nullable: true })
  after?: string | null;
}

@ArgsType()
export class ShortPageArgs extends PageArgs {
  @Field(() => Int, { nullable: true, defaultValue: 10, description: `At most ${MAX_PAGE}.` })
  override first!: number | null;
}

@ArgsType()
export class SearchArgs extends PageArgs {
  @Field(() => String, { nullable: true, description: 'Part of a label or alias, in any letter case.' })
  search?: string | null;
}

@ObjectType()
@Directive('@shareable')
class PageInfo {
  @Field(() => Boolean) hasNextPage!: boolean;
  @Field(() => Boolean) hasPreviousPage!: boolean;
  @Field(() => String, { nullable: true }) startCursor?: string;
  @Field(() => String, { nullable: true }) endCursor?: string;
}

/** What is not asked for is not made. */
export class Page<Node> {
  constructor(
    readonly nodes: Node[],
    private readonly cursorAt: (index: number) => string,
    private readonly around: Pick<PageInfo, 'hasNextPage' | 'hasPreviousPage'>,
    private readonly count: () => Promise<number> | number,
  ) {}

  get edges(): { cursor: string; node: Node }[] {
    return this.nodes.map((node, at) => ({ cursor: this.cursorAt(at), node }));
  }

  get pageInfo(): PageInfo {
    const [startCursor, endCursor] = this.nodes.length > 0 ? [0, this.nodes.length - 1].map(this.cursorAt) : [];
    return { ...this.around, startCursor, endCursor };
  }

  get totalCount(): Promise<number> | number {
    return this.count();
  }
}

/** The Relay connection type for a node type. */
export function connectionType(name: string, nodeType: () => ClassType): ClassType {
  @ObjectType(`${name}Edge`)
  class Edge {
    @Field(() => String) cursor!: string;
    @Field(nodeType) node!: unknown;
  }

  @ObjectType(`${name}Connection`)
  class Connection {
    @Field(() => [Edge]) edges!: Edge[];
    @Field(() => [nodeType()], { simple: true }) nodes!: unknown[];
    @Field(() => PageInfo) pageInfo!: PageInfo;
    @Field(() => Int) totalCount!: number;
  }
  return Connection;
}

function sizeOf({ first }: PageArgs): number {
  if (first === null) return DEFAULT_PAGE;
  if (first >= 0 && first <= MAX_PAGE) return first;
  throw new UserError(
    first < 0 ? 'BAD_USER_INPUT' : 'LIMIT_EXCEEDED',
    `first is ${first}. Give a number from 0 to ${MAX_PAGE}, and follow endCursor for more.`,
  );
}

/** A page of rows from the database. */
export const pageOfRows = <Row, Key extends string | number, Node>(
  listing: Listing<Row, Key>,
  keyType: Key extends string ? 'string' : 'number',
  args: PageArgs,
  nodeOf: (row: Row) => Node,
): Promise<Page<Node>> => pageOfBatch(listing, keyType, args, (rows) => Promise.resolve(rows.map(nodeOf)));

/** The same, for nodes that need more from the database. */
export async function pageOfBatch<Row, Key extends string | number, Node>(
  listing: Listing<Row, Key>,
  keyType: Key extends string ? 'string' : 'number',
  args: PageArgs,
  nodesOf: (rows: Row[]) => Promise<Node[]>,
): Promise<Page<Node>> {
  const size = sizeOf(args);
  const rows = await listing.find(
    args.after ? (cursorParts(args.after, 'row', keyType)[0] as unknown as Key) : undefined,
    size + 1,
  );
  return new Page(
    await nodesOf(rows.slice(0, size)),
    (at) => tokenOf('row', listing.keyOf(rows[at])),
    { hasNextPage: rows.length > size, hasPreviousPage: Boolean(args.after) },
    () => listing.count(),
  );
}

export interface List<Node> {
  length: number;
  at(index: number): Node;
}

export const listOf = <Item, Node>(items: ArrayLike<Item>, nodeOf: (item: Item) => Node): List<Node> => ({
  length: items.length,
  at: (index) => nodeOf(items[index]),
});

/**
 * A page of a list that belongs to a version. A cursor pins the version of the first page, and later pages
 * are read there too, so they never shift when the graph moves on.
 */
export async function pageOfVersion<Node>(
  args: PageArgs,
  version: number,
  listAt: (version: number) => Promise<List<Node>> | List<Node>,
): Promise<Page<Node>> {
  const size = sizeOf(args);
  const [pinned, from] = args.after ? cursorParts(args.after, 'item', 'number', 'number') : [version, 0];
  // A later version may be a draft.
  if (pinned > version)
    throw new UserError('BAD_USER_INPUT', 'The cursor is from a later version. Give one from this list, or none.');
  const list = await listAt(pinned);
  const nodes: Node[] = [];
  for (let at = from; at < Math.min(from + size, list.length); at++) nodes.push(list.at(at));
  return new Page(
    nodes,
    (at) => tokenOf('item', pinned, from + at + 1),
    { hasNextPage: from + size < list.length, hasPreviousPage: Boolean(args.after) },
    () => list.length,
  );
}
