import { z } from 'zod';
import type { TadaDocumentNode } from '../client/graphql.js';

/** The public API, as one caller. A failure is a UserError. */
export interface Api {
  request<Data, Variables>(operation: TadaDocumentNode<Data, Variables>, variables: NoInfer<Variables>): Promise<Data>;
  /** Ends early when the signal fires. */
  subscribe<Data, Variables>(
    operation: TadaDocumentNode<Data, Variables>,
    variables: NoInfer<Variables>,
    signal: AbortSignal,
  ): AsyncIterable<Data>;
}

export interface Call {
  signal?: AbortSignal;
  /** `progress` only ever rises. */
  onProgress?(update: { progress: number; total: number; message: string }): Promise<void>;
}

/** What a model may call, whichever protocol carries it. */
export interface Tool<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodObject = z.ZodObject> {
  name: string;
  title: string;
  description: string;
  input: Input;
  output: Output;
  /** Whether it changes a graph. */
  writes?: boolean;
  run(api: Api, input: z.output<Input>, call: Call): Promise<z.output<Output>>;
  /** A failure that has a result to show. A refusal is no failure. */
  hasFailed?(result: z.output<Output>): boolean;
}

export const defineTool = <Input extends z.ZodObject, Output extends z.ZodObject>(
  tool: Tool<Input, Output>,
): Tool<Input, Output> => tool;

export const graphName = z.string().min(1).describe("The graph's name.");

export const versionNumber = z.int32().min(0).optional().describe('Leave it out for the published version.');

export const sourceNames = z.array(z.string()).optional().describe('Names of the only sources to use.');

/** It stands first in every result, and holds nothing that a document wrote, so that no document can forge it. */
export const summary = z.string().describe('What the result means, and what may be concluded. Read it first.');

/** Keeps a result small, whatever a document holds. */
export const clip = (text: string, length = 200): string =>
  text.length > length ? `${text.slice(0, length).replace(/\p{Cs}$/u, '')}…` : text;

export const counted = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;

/** Joins the sentences that apply. */
export const sentences = (...all: (string | false)[]): string => all.filter(Boolean).join(' ');
