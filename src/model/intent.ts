// What kind of work a prompt asks for, from its wording alone. It looks for a request (an order, "can you", "I'd like")
// and weighs its verb and object. Whatever is not clearly one is `none`.
import { changeBy } from './intent/code-change.ts';
import type { Order } from './intent/orders.ts';
import { type OtherWork, otherWorkBy } from './intent/other-work.ts';
import { ordersForNow, sentencesIn } from './intent/requests.ts';
import { leaningOf } from './intent/topics.ts';
import { CODE_INTENTS, type CodeIntent } from './intent/verbs.ts';
import { ownLines } from './prompt-text.ts';

export { CODE_INTENTS, type CodeIntent };
export type Intent = CodeIntent | OtherWork | 'none';

export const isCodeIntent = (intent: string): intent is CodeIntent => CODE_INTENTS.some((name) => name === intent);

/** One for the host or its shell. A path, as of a dropped screenshot, has a second slash. */
const COMMAND = /^\s*(?:!|\/[^\s/]*(?:\s|$))/;
/** A longer prompt says what its "fix it" is about. */
const SHORT_REPLY = 36;
/** "Fix it" and "make change 4" answer the last reply, and say nothing by themselves. */
const FOLLOW_UP =
  /^\S+(?: (?:it|that|this|them|those|these|both|all|the|of|up|changes?|fix|option|rest|too|now|then|first|please|again|so|#?\d(?:-\d+)?))*$/;

export function classifyIntent(prompt: string, lines = ownLines(prompt)): Intent {
  if (COMMAND.test(prompt)) return 'none';
  const sentences = sentencesIn(lines);
  const leaning = leaningOf(sentences.map(({ text }) => text).join(' '));
  const isFollowUp = ({ text }: Order) => prompt.length < SHORT_REPLY && leaning < 1 && FOLLOW_UP.test(text);

  for (const order of ordersForNow(sentences, lines)) {
    const change = changeBy(order, leaning);
    if (change && !isFollowUp(order) && !otherWorkBy(order)) return change;
  }
  return sentences.flatMap(({ orders }) => orders.flatMap((order) => otherWorkBy(order) ?? []))[0] ?? 'none';
}
