import { graphql, type VariablesOf } from '../../../client/graphql.js';
import { request } from '../../remote/request.js';
import { useGraph } from '../../shell/graph.js';
import { usePlace } from '../../shell/place.js';

export const START = graphql(`
  mutation StartBuild($input: StartGraphBuildInput!) {
    build: startGraphBuild(input: $input) {
      id
    }
  }
`);

/** Starts a build, and shows its progress. */
export function useStartBuild(): (input: Omit<VariablesOf<typeof START>['input'], 'graph'>) => Promise<void> {
  const [{ name, head, published }, place] = [useGraph(), usePlace()];
  return async (input) => {
    // Only a change to a draft must name it. Other builds may queue.
    const { build } = await request(START, {
      input: { graph: name, expectedHead: head > published ? head : null, ...input },
    });
    place.go(place.here({ build: build.id }));
  };
}
