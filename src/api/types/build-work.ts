import { Field, Int, ObjectType } from 'type-graphql';
import type { Change } from '../../jobs/changes/change.js';
import type { Build } from '../../store/builds.js';
import { passageCounts } from '../../store/passage-counts.js';
import type { Store } from '../../store/store.js';
import { connectionType, listOf, type List } from '../connection.js';
import { enumType } from '../enum.js';

const CHANGES = { RESTORE: 'RESTORE', REVERT: 'REVERT', ERASE: 'ERASE', MERGE: 'MERGE', SPLIT: 'SPLIT' } as const;

export const GraphBuildKind = enumType(
  'GraphBuildKind',
  ['SOURCES', 'ONTOLOGY', 'TERM', 'EDIT', ...Object.values(CHANGES)],
  'ONTOLOGY may change sources too. TERM maps or adds one. EDIT is any other change by a person.',
);

export function kindOf({ change, termDecision, ontology }: Build): string {
  if (change) return CHANGES[(JSON.parse(change) as Change).kind as keyof typeof CHANGES] ?? 'EDIT';
  return termDecision ? 'TERM' : ontology ? 'ONTOLOGY' : 'SOURCES';
}

@ObjectType({ description: 'A source that a build adds, replaces or removes.' })
export class GraphBuildSource {
  @Field(() => String) name!: string;
  @Field(() => Boolean) isRemoved!: boolean;
  @Field(() => Int, { nullable: true, description: 'Null unless it is prose, and the build is extracting.' })
  passages?: number;
  @Field(() => Int, { nullable: true }) extractedPassages?: number;
}

export const GraphBuildSourceConnection = connectionType('GraphBuildSource', () => GraphBuildSource);

export async function sourcesOf(build: Build, { database }: Store): Promise<List<GraphBuildSource>> {
  const counts = ['RUNNING', 'PAUSED'].includes(build.status) ? await passageCounts(database, build.id) : [];
  const [byName, removed] = [new Map(counts.map((count) => [count.name, count])), new Set(build.removeSources)];
  return listOf(build.touches, (name) => ({ name, isRemoved: removed.has(name), ...byName.get(name) }));
}
