// The published types stop at version 1.5. This is the part of version 9 that we call.
declare module 'jsonld' {
  interface Term {
    termType: string;
    value: string;
    datatype?: Term;
    language?: string;
  }

  interface Options {
    base: string;
    documentLoader(url: string): Promise<{ documentUrl: string; document: object }>;
    eventHandler(call: { event: { code: string; level: string; details: Record<string, unknown> } }): void;
  }

  const jsonld: {
    toRDF(document: unknown, options?: Options): Promise<Record<'subject' | 'predicate' | 'object' | 'graph', Term>[]>;
  };
  export default jsonld;
}
