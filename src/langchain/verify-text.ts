import type { z } from 'zod';
import { verifyText as tool } from '../agent/tools/verify-text.js';
import { Client } from '../client/client.js';
import type { VouchgraphOptions } from './options.js';

export type TextVerification = z.output<typeof tool.output>;

/** The tool `verify_text`, for code that guards a model's replies. Let a reply through only if it is `verified`. */
export const verifyText = async (
  { url, key, graph }: VouchgraphOptions,
  text: string,
  question?: string,
): Promise<TextVerification> => tool.run(new Client({ url, key }), { graph, text, question }, {});
