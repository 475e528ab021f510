import type { Role } from './caller.js';
import type { SCOPES } from './scopes.js';

/** `OPEN` is for whoever has got this far. Its resolver may still leave out what they may not see. */
export type Rule = 'OPEN' | [Role, keyof typeof SCOPES];

type Rules = Record<string, Rule>;

const all = (fields: string, rule: Rule): Rules =>
  Object.fromEntries(fields.split(/\s+/).map((field) => [field, rule]));

/** For a type that readers reach. */
const shared = (open: string, editors: string): Rules => ({
  ...all(open, 'OPEN'),
  ...all(editors, ['EDITOR', 'parent']),
});

/** Who may use each field. The server does not start while a field has no rule. */
export const RULES: Record<string, Rules> = {
  Query: {
    ...all('viewer graphs graphSourceExtensions _entities _service', 'OPEN'),
    ...all('graph askGraph', ['READER', 'graph']),
    ...all('verifyAnswers verifyText', ['READER', 'graphIfAny']),
    graphAnswer: ['READER', 'answer'],
    graphBuild: ['EDITOR', 'build'],
    graphSource: ['EDITOR', 'source'],
    estimateGraphBuild: ['EDITOR', 'graph'],
    checkGraphs: ['ADMIN', 'graph'],
    apiKeys: ['ADMIN', 'server'],
  },
  Mutation: {
    startRefinement: ['READER', 'graph'],
    markVerdict: ['EDITOR', 'answer'],
    ...all('resumeGraphBuild retryGraphBuild cancelGraphBuild', ['EDITOR', 'build']),
    ...all('changeTriple retractTriples revertCorrections decideGraphReviewItem', ['EDITOR', 'ids']),
    ...all(
      `startGraphBuild setGraphGuidance mapGraphTerm addOntologyTerm restoreGraphVersion
       addTriple setGraphEntityTypes renameGraphEntity mergeGraphEntities splitGraphEntity`,
      ['EDITOR', 'graph'],
    ),
    ...all(
      'createGraph deleteGraph eraseGraphSource setGraphReview publishGraphVersion discardGraphDrafts recalibrateGraphVerifier',
      ['ADMIN', 'graph'],
    ),
    ...all('createApiKey revokeApiKey', ['ADMIN', 'server']),
  },
  Subscription: {
    refinementProgress: ['READER', 'answer'],
    graphBuildProgress: ['EDITOR', 'build'],
    graphCorrections: ['EDITOR', 'graph'],
  },
  KnowledgeGraph: shared(
    'id name review published version versions answers',
    'head guidance builds corrections correctionCounts diff verifier erasures',
  ),
  GraphVersion: shared(
    'id number createdAt restoredFrom contentHash consistency ontology entity entities triples unmappedTerms sparql patternScore',
    'author publisher sources heldOutFacts reviewQueue',
  ),
  GraphEntity: shared(
    'id graphName iri version label aliases formerIris types triples tripleCounts',
    'mentions corrections',
  ),
  Triple: shared('id iri version subject predicate object qualifiers violations evidence', 'corrections'),
  SourceQuote: shared('text start end page source', 'extraction'),
  GraphSource: shared('id name mediaType digest isComplete hasOmissions', 'text downloadPath'),
  GraphAnswer: shared(
    'id question version outcome text reason truncated usage createdAt actor verifier threshold sources topics accepted rejected computation disagreements rounds lostEvidence evidenceStands',
    'marks',
  ),
};

const names = (text: string): Set<string> => new Set(text.split(/\s+/));

/** Types whose fields are all open. A connection, an edge, a sample or a change is as its node is. */
export const PLAIN_TYPES = {
  READER:
    names(`_Service PageInfo Viewer GraphGrant TokenUsage GraphLiteral Qualifier Ontology OntologyType OntologyPredicate OntologyViolation
    OntologyConsistency UnenforcedAxiom UnmappedTerm GraphPatternScore AnswerVerification Verdict EvidencePath EvidenceStep
    RefinementRound RefinementEvent OntologyTypeUse OntologyPredicateUse TripleCount GraphComputation GraphDisagreement TextVerification TextClaim`),
  /** Only an editor's fields lead to these. */
  EDITOR:
    names(`GraphBuild GraphBuildEvent GraphBuildProblem GraphBuildStageUsage GraphBuildEstimate GraphBuildPreview GraphCorrection
    GraphCorrectionReversal GraphCorrectionState GraphCorrectionCandidate GraphCorrectionCount GraphCorrectionEvent GraphCorrectionCopy
    TripleCopy BrokenTripleCopy QualifierCopy GraphEntityCopy GraphEntityMention RawExtraction PredicateAlignment HeldOutFact GraphDiff
    OntologyTermChange GraphReviewItem VerdictMark GraphVerifier GraphErasure GraphBuildSource`),
  ADMIN: names('GraphCheck ApiKey CreatedApiKey'),
};
