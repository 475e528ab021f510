export type { VouchgraphOptions } from './options.js';
export { VouchgraphRetriever } from './retriever.js';
export { vouchgraphTools } from './tools.js';
export { verifyText, type TextVerification } from './verify-text.js';
