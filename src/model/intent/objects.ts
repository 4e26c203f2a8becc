// What the words after a verb say about whether it is code that changes.
import { has, listOf } from '../phrases.ts';
import { topicOf, topicsOf, wordsOf } from './topics.ts';

const PHRASE_ENDS = new Set(
  listOf(`that, which, so, to, for, in, into, on, onto, of, off, out, from, with, without, when, where, if, by, as, at,
    about, above, below, between, under, inside, before, after, via, like, because, instead, and, or, is, are, using,
    saying, explaining, describing, called, named, based`),
);
const GERUND_PHRASE = /\b\w+ing (?:the|an?|what|how|all)\b.*/;
const TRAILING = /(?: (?:first|now|please|again|too|here|there|then|up|file|back|as well))+$/;
const DESTINATION = /\b(?:to|in|into|from|on|as) ((?:(?!to |in |for |with |that |so )\S+ ?){1,4})/g;

/** The first noun phrase: "a commit hook" of "a commit hook that runs the linter". */
export function objectOf(rest: string): string {
  const words = rest
    .replace(/^that /, '')
    .replace(GERUND_PHRASE, '')
    .split(' ');
  const end = words.findIndex((word) => PHRASE_ENDS.has(word));
  return words
    .slice(0, end < 0 ? undefined : end)
    .join(' ')
    .trim();
}

/** Its last noun says what it is: "a commit hook" is code and "a test plan" is not. */
export const headOf = (rest: string): string => wordsOf(objectOf(rest).replace(TRAILING, '')).at(-1) ?? '';

/** Where it goes or comes from: "readme" of "a line to the readme". */
export const placesIn = (rest: string): string[] =>
  [...rest.matchAll(DESTINATION)].map(([, place = '']) => headOf(place));

/** A rule for the program, where an order to the agent would hold once. */
const AS_A_RULE =
  has(`when, whenever, while, instead, rather than, by default, every, each, only, always, never, automatically,
  no longer, anymore, twice, so (?:that|it|users?), able to`);
/** What the agent is to do for itself or for the user. */
const OF_THE_WORK = has(`me, your, so (?:that )?(?:i|we) can (?:test|see|try|check|review|log), comparing,
  to (?:see|check|find|test|verify|look|run|review|start|debug|confirm|figure|understand|investigate)`);

/** How much they speak for code, or against. Where no word is known, the prompt's `leaning` tells what "it" is. */
export function objectWeight(rest: string, leaning: number): number {
  const head = topicOf(headOf(rest));
  if (head === 'other') return -3;
  const topics = topicsOf(rest);
  const hinted = topics.length > 0 ? Number(topics.includes('product')) : leaning;
  const named = topics.includes('source') ? 2 : hinted;
  const goesElsewhere = head !== 'source' && topicOf(placesIn(rest)[0] ?? '') === 'other';
  const doubt = head === 'either' ? 2 : Number(goesElsewhere || (!head && topics.includes('other')));
  return named + Number(AS_A_RULE.test(rest)) - doubt - Number(OF_THE_WORK.test(rest));
}
