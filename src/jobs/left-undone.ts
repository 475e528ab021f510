import { UserError } from '../runtime/user-error.js';
import type { Build, NewBuild } from '../store/builds.js';
import type { Store } from '../store/store.js';

/** What a build that has ended did not do, apart from what later builds have changed. */
export async function leftUndone(build: Build, { builds, graphs, sources }: Store): Promise<Omit<NewBuild, 'actor'>> {
  const later = await builds.superseding(build);
  const touched = new Set(later.flatMap(({ touches }) => touches));
  const hasLanded = build.status === 'SUCCEEDED';
  const undone = (await sources.ofBuild(build.id)).filter(
    ({ name, complete }) => !touched.has(name) && !(hasLanded && complete),
  );
  const removeSources = hasLanded ? [] : build.removeSources.filter((name) => !touched.has(name));
  const { graphId, extractAgain, usesChatModel, tokenBudget } = build;
  const { ontology, termDecision } =
    hasLanded || later.some((one) => one.ontology) ? { ontology: null, termDecision: null } : build;
  if (undone.length + removeSources.length === 0 && !ontology && !termDecision)
    throw new UserError('BAD_USER_INPUT', 'The build left nothing undone that a later one has not changed.');
  return {
    graphId,
    removeSources,
    extractAgain,
    termDecision,
    usesChatModel,
    tokenBudget,
    sources: undone,
    ontology: ontology ? await graphs.ontologyDefinition(graphId, ontology) : undefined,
    guidance: (await graphs.findById(graphId))!.guidance,
  };
}
