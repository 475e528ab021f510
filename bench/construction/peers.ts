import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { asTriples } from '../../models/dataset/shared-data.js';
import type { LabelledTriple } from '../../src/graph/labelled-graph.js';
import { packagePath } from '../../src/runtime/package-path.js';
import { newFolder } from '../server.js';

/** Each text's triples by a peer. `PEERS_PYTHON` names a Python that has `bench/requirements.txt`. */
export async function runPeer(peer: 'kg_gen' | 'lightrag', texts: string[], url: string): Promise<LabelledTriple[][]> {
  const folder = newFolder();
  const output = join(folder, 'triples.json');
  const script = packagePath(`bench/construction/peers/run_${peer}.py`);
  const child = spawn(process.env.PEERS_PYTHON ?? 'python3', [script, url, output], {
    cwd: folder,
    stdio: ['pipe', 'ignore', process.env.VERBOSE ? 'inherit' : 'ignore'],
  });
  child.stdin!.end(JSON.stringify(texts));
  try {
    const [code] = await once(child, 'exit');
    if (code !== 0) throw new Error(`${peer} ended with ${code}. Set PEERS_PYTHON, or VERBOSE=1 to see why.`);
    return (JSON.parse(readFileSync(output, 'utf8')) as string[][][]).map(asTriples);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
