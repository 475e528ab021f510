import { createContext, use } from 'react';
import { usePlace } from './place.js';

export const ROLES = ['READER', 'EDITOR', 'ADMIN'] as const;

export type Role = (typeof ROLES)[number];

export interface Viewer {
  actor: string;
  grants: { graph: string; role: Role }[];
}

/** The server decides. This only keeps out of sight what it would refuse. */
export const may = ({ grants }: Viewer, role: Role, graph: string): boolean =>
  grants.some((grant) => ['*', graph].includes(grant.graph) && ROLES.indexOf(grant.role) >= ROLES.indexOf(role));

export interface OpenGraph {
  name: string;
  review: boolean;
  published: number;
  /** The newest version that the viewer may see. */
  head: number;
  isEmpty: boolean;
  isEditor: boolean;
  isAdmin: boolean;
}

export const ViewerContext = createContext<Viewer>(null!);
export const GraphContext = createContext<OpenGraph>(null!);

export const useViewer = (): Viewer => use(ViewerContext);
export const useGraph = (): OpenGraph => use(GraphContext);

/** The variables that name the version on show, and whether the viewer may change it. */
export function useVersion(usual: 'head' | 'published' = 'head'): {
  at: { graph: string; version: number };
  canEdit: boolean;
} {
  const [graph, place] = [useGraph(), usePlace()];
  const version = place.number('version') ?? graph[usual];
  return { at: { graph: graph.name, version }, canEdit: graph.isEditor && version === graph.head };
}
