interface Page<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

/** The nodes of a connection, read page by page: all, or the first `limit`. */
export async function allNodes<Node>(
  pageAfter: (after: string | null) => Promise<Page<Node>>,
  limit = Infinity,
): Promise<Node[]> {
  const all: Node[] = [];
  for (let after: string | null = null; ;) {
    const { nodes, pageInfo }: Page<Node> = await pageAfter(after);
    all.push(...nodes);
    if (!pageInfo.hasNextPage || all.length >= limit) return all.slice(0, limit);
    after = pageInfo.endCursor;
  }
}
