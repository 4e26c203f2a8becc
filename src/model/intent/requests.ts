// Which orders of a whole prompt are to be carried out now, and which are only talked about.

import { has, starts } from '../phrases.ts';
import { isQuestion, sentencesOf } from '../prompt-text.ts';
import { ASKS } from './clauses.ts';
import { type Order, ordersIn } from './orders.ts';
import { respelt } from './spelling.ts';
import { isEveryday, isFirm } from './verbs.ts';

/** Between so many at each end stands a plan or a paste. */
const END_LINES = 4;
const END_SENTENCES = 8;

const atEnds = <T>(items: T[], count: number): T[] => items.filter((_, i) => i < count || i >= items.length - count);

export interface Sentence {
  text: string;
  orders: Order[];
}

const RETELLS = starts('summari[sz]e, describe, outline');

/** A question or a call for a summary that introduces or follows other lines is about them, whatever they say. */
function withoutQuoted(lines: string[]): string[] {
  const isAbout = (line = '') =>
    sentencesOf(line).every((text) => isQuestion(text) || RETELLS.test(text)) &&
    /\b(?:this|these|that|following|below|above|here)\b|:$/.test(line);
  const quotes = lines.length > 1 && (isAbout(lines[0]) || isAbout(lines.at(-1)));
  return quotes ? [lines[0] ?? '', lines.at(-1) ?? ''].filter((line) => ASKS.test(line)) : lines;
}

/** "Should be closer to the top" is no question. */
const NO_SUBJECT = /^(?=should (?:be|go|show|only|also|not|always|just) .*[^?]$)/;

export function sentencesIn(lines: string[]): Sentence[] {
  const sentences = withoutQuoted(atEnds(lines, END_LINES)).flatMap(sentencesOf);
  return atEnds(sentences, END_SENTENCES)
    .map((text) => respelt(text).replace(NO_SUBJECT, 'it '))
    .map((text) => ({ text, orders: ordersIn(text) }));
}

const FOR_AN_ANSWER = starts(`summari[sz]e, describe, compare, list, review, confirm, suggest, recommend, outline,
  estimate, walk me, do an? (?:audit|review), figure out why`);
const MUSING = has('maybe, perhaps');

const wantsAnswer = ({ text, orders }: Sentence): boolean =>
  orders.length > 0 ? orders.some((order) => FOR_AN_ANSWER.test(order.text)) : text.endsWith('?') || isQuestion(text);

export interface PlacedOrder extends Order {
  /** It stands beside a question, and may only be supposed: "Replace the queue. Would that be slower?" */
  isDoubtful: boolean;
}

/** Who asks a question wants its answer first. Beside one, only a request or a firm verb is beyond doubt. */
function besideQuestions(sentences: Sentence[]): PlacedOrder[] {
  const question = sentences.findLastIndex(wantsAnswer);
  return sentences.flatMap(({ text, orders }, i) => {
    const isMeant = (order: Order) =>
      order.form === 'told' && !MUSING.test(text) && (i < question ? isEveryday(order.text) : isFirm(order.text));
    return orders.map((order) => ({
      ...order,
      isDoubtful: question >= 0 && order.form !== 'asked' && !isMeant(order),
    }));
  });
}

const CHANGE_ANYTHING =
  '(?:chang|edit|touch|modify|implement|writ|mak|fix)\\w* (?:anything|any (?:code|(?<!write any )files?|changes?|of|fix)\\w*|(?:it |just )?yet|code)\\b(?! (?:else|other|outside|unrelated|that|in (?!the (?:code|repo)|this)))';
const TALK_FIRST =
  has(`wh(?:at|ich) (?:\\w+ ){0,2}(?:do |would )?you (?:think|suggest|recommend|propose), any thoughts, wdyt,
  suggestions first, options first, plan first, proposal first, how (?:that|it|this) would look, brainstorm\\w*,
  propose how, (?:give|make|formulate|offer) (?:me )?(?:some |a few )?(?:proposals|suggestions|options),
  propose (?<=(?:you|please|and) propose )\\w+, suggest (?<=(?:you|please|and) suggest )(?!better)\\w+,
  let's (?:discuss|talk|think|plan), can we (?:discuss|talk|think|plan), best approach, lay out a plan,
  just (?:explain|tell me), read-only review, before (?:you |we )?(?:implement|chang|mak|fix|cod|develop)\\w*,
  (?:change|edit|touch) nothing, first (?:make|do|create|write) an? (?:\\w+ )?(?:analysis|plan|proposal), what options,
  no (?:code )?changes yet, do(?:n't| not) make (?:any )?(?:code )?changes(?! to), do(?:n't| not) ${CHANGE_ANYTHING},
  without ${CHANGE_ANYTHING}, is (?:that|this) (?:correct|right)`);
/** What follows such an order is what the plan or the ticket is to say. */
const TO_WRITE_UP = starts(`plan, (?:create|make|write|draft|prepare|open|file|come up with|give me|show)\
(?: (?!to |for |and )\\S+){0,3} (?:plan|proposal|issues?|tickets?)(?=$| (?:for|to|of|on|about|that|here|first|with|in|and|so)\\b)`);
/** In the last sentence, it makes all before it the subject of the plan. */
const ASKS_FOR_PLAN = has(
  `(?:make|create|write|draft|propose|come up with|give me) (?:me )?an? (?:\\w+ ){0,2}plan(?: first| for (?:it|this|that))?(?! \\w)`,
);
const THEN_DO = has('(?:then|and) (?:implement|execute|fix|write (?:the )?code)');

/** `lines` are all of the user's own, since a wish to talk first counts wherever it stands. */
export function ordersForNow(sentences: Sentence[], lines: string[]): PlacedOrder[] {
  const said = [...lines, ...sentences.map(({ text }) => text)].join('\n');
  if (TALK_FIRST.test(said)) return [];
  const orders = besideQuestions(sentences);
  const endsInPlan = ASKS_FOR_PLAN.test(sentences.at(-1)?.text ?? '');
  const writeUp = endsInPlan ? 0 : orders.findIndex(({ text }) => TO_WRITE_UP.test(text));
  return writeUp < 0 || THEN_DO.test(said) ? orders : orders.slice(0, writeUp);
}
