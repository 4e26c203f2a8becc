// Finds the orders in a sentence, however they are put: "add x", "could you add x?", "x should be added", "I want x".

import { has, starts } from '../phrases.ts';
import { isQuestion } from '../prompt-text.ts';
import { ASKS, clausesOf, splitLead, WISHES } from './clauses.ts';
import { resultIn } from './results.ts';
import { type Action, isFirm, plainForm, verbOf } from './verbs.ts';

export interface Order extends Action {
  /** `asked` has "please" or "can you", and `wished` has "I want" or "should". */
  form: 'told' | 'asked' | 'wished';
}

const SETTING = starts(
  'in, on, for, at, inside, under, above, below, within, when, whenever, if, after, before, once, instead of, using',
);
const STANDS_ALONE = /^(?:fix|add|make|change|remove)$/;
const SUBJECT_OR_HELPER =
  /^(?:i|we|you|they|it|me|to|the|an?|and|or|not|can|will|might|that|this|\w+(?:ould|n't|'ll|'d|ly|[^s]s))$/;
const STARTS_OBJECT = /^(?:the|an?|all|it|them|this|that|some|another|it_)$/;

/** An order that follows other words with no comma between: "in the footer put a link", "too big make it smaller". */
function orderWithin(clause: string): string | undefined {
  const words = clause.split(' ');
  const isVerb = SETTING.test(clause) ? verbOf : (word: string) => STANDS_ALONE.test(word);
  const standsAsOrder = (i: number) =>
    !SUBJECT_OR_HELPER.test(words[i - 1] ?? '') && STARTS_OBJECT.test(words[i + 1] ?? '');
  const at = words.findIndex((word, i) => i > 1 && isVerb(word) && standsAsOrder(i));
  return at < 0 ? undefined : words.slice(at).join(' ');
}

const GERUND = /^\w+ing\b/;
const TAKES_GERUND = /\b(?:mind|about|by|with|on|try|start|begin|continue) $/;
/** "Take it out" is "take out it". */
const PARTED = /^(\w+) (it|this|that|them|these|those) (up|out|back)\b/;
/** "Open a PR to fix x" and "add a commit that removes x" ask for what they carry. */
const CARRIER =
  /^\w+ (?:up )?(?:an? )?(?:\w+ )?(?:commit|pr|pull request|branch|(?:sub-?)?agents?) (?:to|that|which) (.*)/;
const THIRD_PERSON = /^(\w+?)(?:(?<=x)e)?s\b/;
/** Only before a firm verb are these a request: "we can look at it" is none. */
const OFFERS = /^(?:(?:we|you) can|i would|i'd) (.*)/;
const WANTS_TO = /\b(?:need|want|like|love) to $/;
const FORBIDS = /^(?:don't|do not|never|we shouldn't) (.*)/;
/** What a program does. "Don't push" is said to the agent. */
const BEHAVES = starts(`log, show, display, print, return, store, allow, let, render, throw, send, hardcode, reset,
  count, include, suppress, call, skip, swallow, hide, catch, pass, set, expose, cache, wrap, truncate`);
/** "Show the log" is for the agent to do, and "we should show the log" for the program. */
const WORK_OR_PROGRAM = starts('show, print, display, output, log, warn, exit, use, build, have, validate');
const OF_PROGRAM = has("we(?! have to), let's, only");

function actionOf(lead: string, rest: string): Action {
  // "Consider copying the list" is how reviewers word a change, whatever the verb.
  if (lead.endsWith('consider ') && GERUND.test(rest))
    return { text: rest.replace(GERUND, (word) => plainForm(word) ?? 'rework'), strength: 'sure' };
  const forbidden = FORBIDS.exec(rest)?.[1] ?? '';
  if (BEHAVES.test(forbidden)) return { text: forbidden, strength: 'common' };

  const [, offered] = splitLead(OFFERS.exec(rest)?.[1] ?? '');
  if (isFirm(offered)) return { text: offered };
  const carried = CARRIER.exec(rest)?.[1]?.replace(THIRD_PERSON, '$1');
  if (carried && isFirm(carried)) return { text: carried };
  if (WANTS_TO.test(lead) && rest.startsWith('be able to ')) return { text: `make it ${rest}`, strength: 'common' };

  const plain = TAKES_GERUND.test(lead) ? rest.replace(GERUND, (word) => plainForm(word) ?? word) : rest;
  const text = plain.replace(PARTED, '$1 $3 $2');
  if (OF_PROGRAM.test(lead) && WORK_OR_PROGRAM.test(text)) return { text, strength: 'common' };
  return { text: verbOf(text) ? text : (orderWithin(text) ?? text) };
}

const NOT_NOW = has(
  "no need to, (?:don't|do not) (?:need|have) to, at some point, in the future, later(?! than), tomorrow, myself",
);
/** In "sort order should stay", the first word is no verb. */
const NOUN_FIRST = /^\S+ (?:\S+ )?(?:should|needs to|must)/;

function orderOf(clause: string): Order {
  if (NOT_NOW.test(clause)) return { text: '', form: 'told' };
  const [lead, rest] = splitLead(clause);
  const isDirect = verbOf(rest) && !NOUN_FIRST.test(rest);
  const result = isDirect || lead.includes('you ') ? undefined : resultIn(rest);
  if (result) return { ...result, form: 'wished' };
  const action = actionOf(lead, rest);
  if (ASKS.test(lead) || rest.endsWith(' please')) return { ...action, form: 'asked' };
  return { ...action, form: WISHES.test(lead) ? 'wished' : 'told' };
}

const LOOKING = `look, take, read, check, review, find, search, open, run, see, analy[sz]e, investigate, inspect,
  examine, identify, figure, scan, study, think, count, list, explain, describe, understand, know, verify`;
/** Orders that change nothing, whatever they name: "count the buttons". */
export const LOOKS = starts(LOOKING);
/** Orders that a change may follow: "read the log and handle the error". */
const PREPARES = starts(`${LOOKING}, go, commit, pull, rebase, merge, work, start, test, do`);
const EMBEDS = has('how, whether, if, where, why, what, that, which, to');
/** A clause with none of these is an order, though its verb is on no list. */
const NAMES_SUBJECT =
  /^(?:the|an?|my|our|this|that|these|it|\w+[^s]s)\b|\b(?:i|we|you|they|to|will|would|can|should)\b/;
const GOES_ON = /^(?:and|then|or) (?!i |i'd |we |please |let's |can |could )/;

/** "And" goes on from an order, unless with what that was about: "find where we parse it and drop the rest". */
const goesOnFrom = (last: Order | undefined, { text }: Order): boolean =>
  !!last && (isFirm(text) || !(PREPARES.test(last.text) && EMBEDS.test(last.text)));

/** In a question, only a request and what follows it count. */
export function ordersIn(sentence: string): Order[] {
  const orders: Order[] = [];
  let inQuestion = sentence.endsWith('?');
  let last: Order | undefined;
  let isBare = false;
  for (const [i, clause] of clausesOf(sentence).entries()) {
    if (isQuestion(clause)) {
      inQuestion = true;
      last = undefined;
      continue;
    }
    const order = orderOf(clause);
    const goesOn = i > 0 && GOES_ON.test(clause) && !order.strength;
    const followsOrder = goesOnFrom(last, order) || (!inQuestion && isBare && isFirm(order.text));
    isBare = !NAMES_SUBJECT.test(clause);
    if (goesOn ? !followsOrder : inQuestion && !last && order.form !== 'asked') continue;
    if (last?.form === 'asked' && !order.strength) order.form = 'asked';
    if (order.form === 'asked' || verbOf(order.text) || PREPARES.test(order.text)) last = order;
    orders.push(order);
  }
  return orders;
}
