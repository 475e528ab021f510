import { readFileSync } from 'node:fs';
import { buildSubgraphSchema } from '@apollo/subgraph';
import { parse } from 'graphql';
import { createYoga } from 'graphql-yoga';
import { listen, type Listening } from './listen.js';

interface EntityKey {
  graphName: string;
  iri: string;
}

interface Note extends EntityKey {
  id: string;
  text: string;
}

export const NOTES_SCHEMA = parse(readFileSync(new URL('../notes.graphql', import.meta.url), 'utf8'));

/** The second subgraph. It keeps its notes in memory, and knows an entity only by its key. */
export function startNotes(): Promise<Listening> {
  const notes: Note[] = [];
  const notesIn = (graphName: string): Note[] => notes.filter((note) => note.graphName === graphName);
  const resolvers = {
    Query: { notes: (_: unknown, { graphName }: { graphName: string }) => notesIn(graphName) },
    Mutation: {
      addNote(_: unknown, { input }: { input: Omit<Note, 'id'> }): Note {
        const note = { ...input, id: String(notes.length + 1) };
        notes.push(note);
        return note;
      },
    },
    Note: { about: ({ graphName, iri }: Note): EntityKey => ({ graphName, iri }) },
    GraphEntity: {
      // A merge retires an IRI, and the notes that were stored under it must follow.
      notes: ({ graphName, iri, formerIris }: EntityKey & { formerIris: string[] }) =>
        notesIn(graphName).filter((note) => note.iri === iri || formerIris.includes(note.iri)),
    },
  };
  const schema = buildSubgraphSchema({ typeDefs: NOTES_SCHEMA, resolvers });
  return listen(createYoga({ schema, graphiql: false, landingPage: false, cors: false }));
}
