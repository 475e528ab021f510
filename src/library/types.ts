// The library's whole contract. It imports only plain data types, so that a user needs no other package's declarations.
import type { Correction as PlainCorrection, Violation } from '../graph/correction.js';
import type { HeldOut, Quote as Span } from '../graph/extraction.js';
import type { LabelledTriple } from '../graph/labelled-graph.js';
import type { Literal } from '../graph/terms.js';

export type { Literal, Violation };

/** The models and their threads. */
export interface Vouchgraph {
  /** A file that cannot be read becomes a problem of the graph. If none can be read, this throws. */
  build(sources: FileInput[], options?: BuildOptions): Promise<Graph>;
  /** Takes triples as they stand, with no ontology and no mending. */
  fromTriples(triples: GivenTriple[]): Promise<Answerer<GivenTriple>>;
  /** Cancels the work in hand and ends the threads, which would otherwise keep the process alive. */
  close(): Promise<void>;
}

/** A path, folder or glob, or a file's content. The extension of `name` gives its format. */
export type FileInput = string | { name: string; text: string } | { name: string; bytes: Uint8Array };

export interface BuildOptions {
  /** A built-in one, or files that are read as one. `GENERAL` when absent. */
  ontology?: 'GENERAL' | 'SCHEMA_ORG' | 'NONE' | FileInput[];
  /** Tells the chat model what to extract. */
  guidance?: string;
  /** Takes RDF by its labels, to be merged and mended. */
  mendRdf?: boolean;
}

export interface Answerer<Fact> {
  ask(question: string, options?: AskOptions): Promise<Answer<Fact>>;
  /** One verdict for each answer, in order. Calls no chat model. */
  verify(question: string, answers: string[], options?: Pick<AskOptions, 'topics'>): Promise<Verdict<Fact>[]>;
  /** Judges each claim of a reply, in order. Calls no chat model. */
  verifyText(text: string, options?: { question?: string }): Promise<Claim<Fact>[]>;
}

export interface Graph extends Answerer<Triple> {
  entities: Entity[];
  triples: Triple[];
  corrections: Correction[];
  /** What the chat model said and its text does not bear out. */
  heldOutFacts: HeldOutFact[];
  problems: Problem[];
}

/** A type or a predicate. */
export interface Term {
  iri: string;
  label: string;
}

export interface Entity {
  /** Unless RDF gave it, it holds within this graph only. */
  iri: string;
  label: string;
  aliases: string[];
  types: Term[];
}

export interface Qualifier {
  predicate: Term;
  object: Entity | Literal;
  /** Those that mending left. */
  violations: Violation[];
}

export interface Triple extends Qualifier {
  subject: Entity;
  qualifiers: Qualifier[];
  quotes: Quote[];
  corrections: Correction[];
}

export interface Quote extends Span {
  /** The file's name. */
  source: string;
}

export interface Correction extends Omit<PlainCorrection, 'basis' | 'reason'> {
  quotes: Quote[];
}

export interface HeldOutFact extends HeldOut {
  source: string;
}

export interface Problem {
  source?: string;
  code: string;
  message: string;
}

export interface GivenTriple extends LabelledTriple {
  /** The sentence that it came from. */
  text?: string | null;
}

export interface AskOptions {
  /** Labels or IRIs. Found in the question when absent. */
  topics?: string[];
  /** From 1 to 10, and 3 when absent. */
  maxRounds?: number;
  /** `AUTO`, the default, starts with the network, and asks a hosted chat model after a near miss. */
  proposer?: 'AUTO' | 'NETWORK' | 'LLM';
}

export interface Answer<Fact = Triple> {
  /** `FAILED` means that the chat model failed. */
  outcome: 'ANSWERED' | 'COMPUTED' | 'NO_ANSWER' | 'FAILED';
  /** The accepted answers in words. */
  text?: string;
  /** Why there is no answer, or how a name was read. */
  reason?: string;
  /** The graph may hold more answers than were judged. */
  truncated: boolean;
  /** The safest first. For a computed answer, its first 200 operands. */
  accepted: Verdict<Fact>[];
  rejected: Verdict<Fact>[];
  /** Set when the outcome is `COMPUTED`. */
  computation?: Computation<Fact>;
  /** Each holds facts that give one subject different values for a single-valued predicate. */
  disagreements: Fact[][];
}

export interface Computation<Fact = Triple> {
  kind: 'COUNT' | 'SUM' | 'AVERAGE' | 'MINIMUM' | 'MAXIMUM' | 'RANKING' | 'LIST' | 'YES_NO';
  /** The plan in words. */
  reading: string;
  sparql: string;
  /** A number, an ISO date, "true" or "false". Absent for a list or a ranking. */
  value?: string;
  unit?: string;
  /** All that was counted, added or compared. For a list or a ranking, the answers in order. */
  operands(): Iterable<Verdict<Fact>>;
  unreadSources: number;
  unmappedFacts: number;
  incomparableFacts: number;
  undecidedMembers: number;
}

export interface Claim<Fact = Triple> extends Pick<Verdict<Fact>, 'reason' | 'paths'> {
  text: string;
  start: number;
  end: number;
  status: 'SUPPORTED' | 'CONTRADICTED' | 'NOT_IN_GRAPH' | 'UNCHECKED';
}

export interface Verdict<Fact = Triple> {
  /** As it was proposed. */
  answer: string;
  status: 'SUPPORTED' | 'FLAGGED' | 'NOT_IN_GRAPH' | 'UNVERIFIABLE';
  /** The estimated probability that the answer is wrong. Absent unless it is supported or flagged. */
  risk?: number;
  /** What a check held against it, or how a name was read. */
  reason?: string;
  /** From the topics to the answer. `qualifier` is a position, set when the step leads to or from that one's value. */
  paths: { triple: Fact; qualifier?: number }[][];
}
