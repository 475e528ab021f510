import { Braces, Compass, Hammer, History, MessageCircleQuestion, Shapes, type LucideIcon } from 'lucide-react';
import { lazy, type ComponentType } from 'react';
import type { Role } from './graph.js';

export interface View {
  path: string;
  label: string;
  Icon: LucideIcon;
  role: Role;
  Page: ComponentType;
}

/** The server lists these paths too, in api/routes/console.ts. */
export const VIEWS: View[] = [
  { path: 'build', label: 'Build', Icon: Hammer, role: 'EDITOR', Page: lazy(() => import('../views/build/build.js')) },
  {
    path: 'ask',
    label: 'Ask',
    Icon: MessageCircleQuestion,
    role: 'READER',
    Page: lazy(() => import('../views/ask/ask.js')),
  },
  {
    path: 'explore',
    label: 'Explore',
    Icon: Compass,
    role: 'READER',
    Page: lazy(() => import('../views/explore/explore.js')),
  },
  { path: 'audit', label: 'Audit', Icon: History, role: 'EDITOR', Page: lazy(() => import('../views/audit/audit.js')) },
  {
    path: 'ontology',
    label: 'Ontology',
    Icon: Shapes,
    role: 'READER',
    Page: lazy(() => import('../views/ontology/ontology.js')),
  },
  { path: 'api', label: 'API', Icon: Braces, role: 'READER', Page: lazy(() => import('../views/api/api.js')) },
];
