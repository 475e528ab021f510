import type { Tool } from './tool.js';
import { addDocument } from './tools/add-document.js';
import { ask } from './tools/ask.js';
import { explainFact } from './tools/explain-fact.js';
import { listGraphs } from './tools/list-graphs.js';
import { search } from './tools/search.js';
import { verifyAnswers } from './tools/verify-answers.js';
import { verifyText } from './tools/verify-text.js';
import { waitForBuild } from './tools/wait-for-build.js';

export const READING_TOOLS: Tool[] = [ask, verifyText, verifyAnswers, search, explainFact];

export const BUILDING_TOOLS: Tool[] = [addDocument, waitForBuild];

export const TOOLS: Tool[] = [listGraphs, ...READING_TOOLS, ...BUILDING_TOOLS];
