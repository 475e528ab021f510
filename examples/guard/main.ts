// Lets another agent's reply through only if a graph supports every claim in it.
import { createAgent, HumanMessage, type BaseMessage } from 'langchain';
import { verifyText, type TextVerification } from 'vouchgraph/langchain';

const DRAFTS = 3;

const [model, ...questions] = process.argv.slice(2);
const { VOUCHGRAPH_URL, VOUCHGRAPH_KEY, VOUCHGRAPH_GRAPH } = process.env;
if (!VOUCHGRAPH_KEY || questions.length === 0) {
  console.error('Usage: VOUCHGRAPH_KEY=… npx tsx examples/guard/main.ts PROVIDER:MODEL "QUESTION"…');
  process.exit(1);
}
const graph = {
  url: VOUCHGRAPH_URL || 'http://127.0.0.1:4000',
  key: VOUCHGRAPH_KEY,
  graph: VOUCHGRAPH_GRAPH || 'sample',
};

// Put your own agent here. It need know nothing of the graph.
const agent = createAgent({ model, systemPrompt: 'Answer in short sentences, each with one fact and full names.' });

/** The agent hears what failed, and tries again. */
async function guarded(question: string): Promise<{ reply: string; check: TextVerification }> {
  let messages: BaseMessage[] = [new HumanMessage(question)];
  for (let draft = 1; ; draft++) {
    ({ messages } = await agent.invoke({ messages }));
    const reply = messages.at(-1)!.text;
    const check = await verifyText(graph, reply, question);
    if (check.verified || draft === DRAFTS) return { reply, check };
    messages.push(new HumanMessage(`Your reply was checked. Answer again.\n${JSON.stringify(check)}`));
  }
}

/** A model's or a document's control characters must not reach the terminal. */
const print = (line: string): void => console.log(line.replace(/\p{Cc}+/gu, ' '));

for (const question of questions) {
  const { reply, check } = await guarded(question);
  // Text that could not be checked is withheld too: that nothing contradicts it does not make it true.
  print(check.verified ? `VERIFIED ${reply}` : 'WITHHELD');
  for (const { status, text, evidence } of check.claims) {
    if (!check.verified) print(`  ${status} ${text}`);
    else for (const quote of evidence.flatMap(({ quotes }) => quotes)) print(`  "${quote.text}" (${quote.source})`);
  }
  if (!check.verified) process.exitCode = 2;
}
