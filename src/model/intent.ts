// What kind of work a prompt asks for, from its wording alone. Rules find its orders ("add x", "can you", "I'd like"),
// and a table of weights says whether they change code. Whatever is not clearly a request is `none`.
import { changeBy } from './intent/code-change.ts';
import { type OtherWork, otherWorkBy } from './intent/other-work.ts';
import { type Reading, readingOf } from './intent/reading.ts';
import { scoreOf } from './intent/score.ts';
import { CODE_INTENTS, type CodeIntent, verbOf } from './intent/verbs.ts';
import { ownLines } from './prompt-text.ts';

export { CODE_INTENTS, type CodeIntent };
export type Intent = CodeIntent | OtherWork | 'none';

export const isCodeIntent = (intent: string): intent is CodeIntent => CODE_INTENTS.some((name) => name === intent);

/** A higher bar misses more requests, and a lower one misreads more of the other prompts. */
const LEAST_SCORE = 0.9;

/** That of the first order that is a change by the rules, or else of the first with a verb of change. */
const kindOf = ({ orders, leaning }: Reading): CodeIntent =>
  orders.map((order) => changeBy(order, leaning)).find(Boolean) ??
  orders.map(({ text }) => verbOf(text)?.kind).find(Boolean) ??
  'feature';

export function classifyIntent(prompt: string, lines = ownLines(prompt)): Intent {
  const reading = readingOf(prompt, lines);
  if (reading.orders.length > 0 && scoreOf(reading) > LEAST_SCORE) return kindOf(reading);
  return reading.sentences.flatMap(({ orders }) => orders.flatMap((order) => otherWorkBy(order) ?? []))[0] ?? 'none';
}
