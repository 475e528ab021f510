import type { Ontology } from '../../ontology/ontology.js';
import type { TypeAlignment } from '../align/types.js';
import { everydayKinds } from '../everyday-kinds.js';

/**
 * Tells whether two type labels can describe one thing. Large ontologies put "footballer" far from "human",
 * so everyday words are judged by their broad kinds, and only others by the graph's own ontology.
 */
export class Kinds {
  /** An ontology with one root says nothing by putting two types under it. */
  private readonly onlyRoot?: string;

  constructor(
    private readonly ontology: Ontology,
    private readonly types: Map<string, TypeAlignment>,
  ) {
    const roots = [...ontology.types.values()].filter(({ parents, isDatatype }) => parents.length === 0 && !isDatatype);
    this.onlyRoot = roots.length === 1 ? roots[0].iri : undefined;
  }

  conflict(a: string, b: string): boolean {
    if (a === b || !a || !b) return false;
    const types = [a, b].map((label) => this.types.get(label)?.type ?? '');
    const mapped = types.every((type) => this.ontology.types.has(type));
    const [first, second] = types.map((type) => this.ontology.lineage(type));
    if (mapped && (first.has(types[1]) || second.has(types[0]))) return false;
    const [kinds, others] = [a, b].map(everydayKinds);
    if (kinds.length > 0 && others.length > 0) return !kinds.some((kind) => others.includes(kind));
    return mapped && ![...first].some((type) => type !== this.onlyRoot && second.has(type));
  }
}
