export interface VouchgraphOptions {
  /** Of the server, or of its GraphQL endpoint. */
  url: string;
  /** An API key or a token. */
  key: string;
  graph: string;
}
