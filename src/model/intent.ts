// What kind of work a prompt asks for, from its wording alone. Rules find its orders ("add x", "can you", "I'd like"),
// and a table of weights says whether they change code. Whatever is not clearly a request is `none`.
import { type OtherWork, otherWorkBy } from './intent/other-work.ts';
import { type Reading, readingOf } from './intent/reading.ts';
import { isWeighed, scoreOf } from './intent/score.ts';
import { CODE_INTENTS, type CodeIntent, verbOf } from './intent/verbs.ts';
import { ownLines } from './prompt-text.ts';

export { CODE_INTENTS, type CodeIntent };
export type Intent = CodeIntent | OtherWork | 'none';

export const isCodeIntent = (intent: string): intent is CodeIntent => CODE_INTENTS.some((name) => name === intent);

/** A higher bar misses more requests, and a lower one misreads more of the other prompts. */
const LEAST_SCORE = 0.22;

function codeIntentOf(reading: Reading): CodeIntent | undefined {
  const { orders } = reading;
  const byRules = orders.find(({ change, isDoubtful }) => change && !isDoubtful)?.change;
  if (!isWeighed(reading)) return byRules;
  if (scoreOf(reading) < LEAST_SCORE) return undefined;
  return byRules ?? orders.map(({ text }) => verbOf(text)?.kind).find(Boolean) ?? 'feature';
}

export function classifyIntent(prompt: string, lines = ownLines(prompt)): Intent {
  const reading = readingOf(prompt, lines);
  const orders = reading.sentences.flatMap((sentence) => sentence.orders);
  return codeIntentOf(reading) ?? orders.map(otherWorkBy).find(Boolean) ?? 'none';
}
