import { tool, type StructuredToolInterface } from '@langchain/core/tools';
import { BUILDING_TOOLS, READING_TOOLS } from '../agent/tools.js';
import { Client } from '../client/client.js';
import type { VouchgraphOptions } from './options.js';

/** The MCP server's tools, bound to one graph. Those that add documents come only with `write`. */
export function vouchgraphTools({
  url,
  key,
  graph,
  write = false,
}: VouchgraphOptions & { write?: boolean }): StructuredToolInterface[] {
  const api = new Client({ url, key });
  return [...READING_TOOLS, ...(write ? BUILDING_TOOLS : [])].map(({ name, description, input, run }) =>
    tool((given, { signal }) => run(api, { ...given, graph }, { signal }), {
      name,
      description,
      schema: input.omit({ graph: true }),
    }),
  );
}
