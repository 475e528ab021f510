import {
  Arg,
  Args,
  ArgsType,
  Ctx,
  Field,
  ID,
  InputType,
  Int,
  Mutation,
  Resolver,
  Root,
  Subscription,
} from 'type-graphql';
import { cleanLabel } from '../../graph/extraction.js';
import type { CorrectionEvent } from '../../store/corrections.js';
import { Loaders, type Context } from '../context.js';
import { cursorParts, tokenOf } from '../tokens.js';
import { GraphBuild } from '../types/build.js';
import {
  correctionFilterOf,
  GraphCorrection,
  GraphCorrectionEvent,
  GraphCorrectionFilter,
} from '../types/correction.js';
import { DecisionInput, GraphDecisionInput, WriteInput } from '../types/write-input.js';
import { correctionsNamed, startChange } from './change.js';

@InputType()
class RevertCorrectionsInput extends DecisionInput {
  @Field(() => [ID]) ids!: string[];
}

@InputType()
export class GraphVersionInput extends WriteInput {
  @Field(() => String) graph!: string;
  @Field(() => Int) number!: number;
}

@InputType()
class EraseGraphSourceInput extends GraphDecisionInput {
  @Field(() => String, { description: "A source's name. Every revision of it goes." }) source!: string;
}

@ArgsType()
class FollowCorrectionsArgs {
  @Field(() => String) graph!: string;
  @Field(() => GraphCorrectionFilter, { nullable: true }) filter?: GraphCorrectionFilter | null;
  @Field(() => String, { nullable: true, description: 'The cursor of the last event that was received.' }) after?:
    string | null;
}

/** Following the audit trail, and going back on it. */
@Resolver()
export class HistoryResolver {
  @Mutation(() => GraphBuild, {
    description: 'Undoes corrections and keeps later work. No later build makes them again.',
  })
  async revertCorrections(
    @Arg('input', () => RevertCorrectionsInput) input: RevertCorrectionsInput,
    @Ctx() context: Context,
  ): Promise<GraphBuild> {
    const { graph, keys } = await correctionsNamed(input.ids, context);
    return startChange('revert', { ...input, graph }, context, {
      kind: 'REVERT',
      corrections: keys,
      reason: input.reason,
    });
  }

  @Mutation(() => GraphBuild, {
    description: 'Makes a new version with the sources, ontology and decisions of an old one.',
  })
  restoreGraphVersion(
    @Arg('input', () => GraphVersionInput) input: GraphVersionInput,
    @Ctx() context: Context,
  ): Promise<GraphBuild> {
    return startChange('restore', input, context, { kind: 'RESTORE', number: input.number });
  }

  @Mutation(() => GraphBuild, {
    description: 'Removes a source from every version, cache and answer. It cannot be undone. The reason is kept.',
  })
  eraseGraphSource(
    @Arg('input', () => EraseGraphSourceInput) input: EraseGraphSourceInput,
    @Ctx() context: Context,
  ): Promise<GraphBuild> {
    return startChange('erase', input, context, {
      kind: 'ERASE',
      source: cleanLabel(input.source),
      reason: input.reason,
    });
  }

  @Subscription(() => GraphCorrectionEvent, {
    description:
      'Replays the events after the cursor (all, without one), and follows live for as long as the graph exists.',
    async subscribe({ args, context }: { args: FollowCorrectionsArgs; context: Context }) {
      const graph = await context.store.graphs.require(args.graph);
      const after = args.after ? cursorParts(args.after, graph.id, 'number', 'number', 'number') : undefined;
      return context.store.corrections.follow(graph.id, await correctionFilterOf(args.filter, graph, context), after);
    },
  })
  graphCorrections(
    @Root() { position, correction }: CorrectionEvent,
    @Args(() => FollowCorrectionsArgs) _args: FollowCorrectionsArgs,
    @Ctx() context: Context,
  ): GraphCorrectionEvent {
    // This one has no end, so what it has loaded would grow old and large.
    context.loaders = new Loaders(context.store);
    return {
      cursor: tokenOf(correction.graphId, ...position),
      kind: position[1] ? 'MADE' : 'ENDED',
      correction: new GraphCorrection(correction),
    };
  }
}
