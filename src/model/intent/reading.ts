// A prompt as intent sees it: its sentences, and the orders in them that may change code now.
import { WISHES } from './clauses.ts';
import { changeBy } from './code-change.ts';
import { LOOKS, type Order } from './orders.ts';
import { otherWorkBy } from './other-work.ts';
import { ordersForNow, type PlacedOrder, type Sentence, sentencesIn } from './requests.ts';
import { leaningOf } from './topics.ts';
import { type CodeIntent, verbOf } from './verbs.ts';

export interface ReadOrder extends PlacedOrder {
  /** What the rules alone take it for. */
  change?: CodeIntent;
}

export interface Reading {
  sentences: Sentence[];
  /** None in a bare report, which has no verb of change, no "please" and no "should". */
  orders: ReadOrder[];
  leaning: number;
}

/** One for the host or its shell. A path, as of a dropped screenshot, has a second slash. */
const COMMAND = /^\s*(?:!|\/[^\s/]*(?:\s|$))/;
/** A longer prompt says what its "fix it" is about. */
const SHORT_REPLY = 36;
/** "Fix it" and "make change 4" answer the last reply, and say nothing by themselves. */
const FOLLOW_UP =
  /^\S+(?: (?:it|that|this|them|those|these|both|all|the|of|up|changes?|fix|option|rest|too|now|then|first|please|again|so|#?\d(?:-\d+)?))*$/;

/** With a verb that is on no list, it takes "please" or "should" to make one. */
const isRequest = ({ text, form }: Order): boolean =>
  !!verbOf(text) || (text !== '' && !LOOKS.test(text) && (form !== 'told' || WISHES.test(text)));

export function readingOf(prompt: string, lines: string[]): Reading {
  const sentences = COMMAND.test(prompt) ? [] : sentencesIn(lines);
  const leaning = leaningOf(sentences.map(({ text }) => text).join(' '));
  const isFollowUp = ({ text }: Order) => prompt.length < SHORT_REPLY && leaning < 1 && FOLLOW_UP.test(text);
  const orders = ordersForNow(sentences, lines).filter((order) => !isFollowUp(order) && !otherWorkBy(order));
  if (!orders.some(isRequest)) return { sentences, orders: [], leaning };
  return { sentences, orders: orders.map((order) => ({ ...order, change: changeBy(order, leaning) })), leaning };
}
