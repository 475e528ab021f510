import { assertionsOf } from '../rdf/assertions.js';
import { parseRdf } from '../rdf/parse.js';
import type { RdfSyntax } from '../rdf/syntaxes.js';
import { OWL } from '../rdf/vocabulary.js';
import { Unreadable } from '../runtime/text-file.js';
import { quoted } from '../runtime/user-error.js';
import { Problems, type Reader } from './reader.js';

export const rdfReader =
  (syntax: RdfSyntax): Reader<string> =>
  async (text) => {
    const { quads, leftOut } = await parseRdf(text, syntax);
    const problems = new Problems();
    const leaveOut = (message: string): void => problems.add('LEFT_OUT', message);
    leftOut.forEach(leaveOut);
    const assertions = assertionsOf(quads, leaveOut);
    if (assertions.length === 0)
      throw new Unreadable(`it holds no triple. ${problems.list[0]?.message ?? 'Add some.'}`.slice(0, -1));
    for (const { predicate, object } of assertions) {
      if (predicate === `${OWL}imports` && typeof object === 'string')
        problems.add(
          'NOT_FETCHED',
          `It imports ${quoted(object)}, which was not fetched. Send that file too, as a source or with the ontology.`,
        );
    }
    return { assertions, problems: problems.list };
  };
