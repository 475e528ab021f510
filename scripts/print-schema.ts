import { writeFileSync } from 'node:fs';
import { buildSubgraph } from '../src/api/schema.js';

writeFileSync('schema/subgraph.graphql', buildSubgraph().sdl);
