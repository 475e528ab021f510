import type { Ontology } from '../../ontology/ontology.js';
import type { PredicateAlignment } from '../align/predicates.js';
import type { TypeAlignment } from '../align/types.js';
import type { CorrectionLog } from '../corrections.js';
import type { Vetoes } from '../people/vetoes.js';
import type { FactReader } from '../reading/reader.js';
import type { Repairs } from './repairs.js';
import type { TypeEvidence } from './type-evidence.js';

/** What the ways of mending share. */
export interface Mending {
  ontology: Ontology;
  types: Map<string, TypeAlignment>;
  predicates: PredicateAlignment;
  reader: FactReader;
  evidence: TypeEvidence;
  repairs: Repairs;
  log: CorrectionLog;
  vetoes: Vetoes;
}
