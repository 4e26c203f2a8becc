// Cuts a sentence into clauses, and a clause into the words that lead in and the rest.

import { anyOf, has, starts, withoutLeading } from '../phrases.ts';
import { isQuestion } from '../prompt-text.ts';

/** No request needs more to show its verb and object. */
const LONGEST = 200;
/** A sentence of more clauses is a list or a paste. */
const MOST = 12;

/** The "and" of "yes, and fix x" goes on from the agent's reply. */
const AGREES = /^(?:yes|yeah|yep|ok|okay|oh|good|great|cool|thanks),? (?=and |then )/;
const ASIDE = / \([^()]*\)/g;
/** These are put as questions, but ask for a thing. */
const MAY_I_HAVE = /(?<=^|, )(?:can (?:i (?:get|have)|there be)|is it possible to have) /;
const PAUSE = /[,;:] | [-–—+]+>? | (?=(?:and|but|so) (?:can you|please) )/;
const RUN_ON = new RegExp(
  anyOf(`(?<!ould|will|can|ahead|try|go) (?=(?:and|then|so|but|(?:can|could) (?:you|we)|let's|please) ),
    (?<!if|\\bdo|whether|think|guess|feel|how|what|where|why|that|things?) (?=(?:we|i) (?:should|need|want|would like) |i'd like |would you mind )`),
);

/** A question stays whole: "what can we remove" has no "can we remove" in it. */
export const clausesOf = (sentence: string): string[] =>
  sentence
    .replace(AGREES, '')
    .replace(ASIDE, '')
    .replace(MAY_I_HAVE, 'can we have ')
    .split(PAUSE)
    .flatMap((part) => (isQuestion(part) ? part : part.split(RUN_ON)))
    .slice(0, MOST)
    .map((clause) => clause.slice(0, LONGEST));

const ASKING = `please, kindly, let's, let us, (?:can|could|would|will) you, (?:can|could) we, mind, help me(?: to)?,
  (?:i|we)(?:'d| would)? (?:like|want|need) you to, your (?:task|job) is to,
  what i (?:want|need) you to do is(?: to)?, how about(?: instead)?(?: you| we)?, why don't (?:you|we), you forgot to`;
const WISHING = `(?:i|we)(?:'d| would| do)?(?: also| just| still| really| now| only)? (?:like|love|want|need|prefer|have)(?: us)? to,
  (?:we|you)(?:'ll| will| also| still| just| probably)? (?:should|need to|have to|must), (?:need|want) to,
  (?:i'd|i would) rather`;
const STARTING = `go ahead and, go and, (?:i'd |i would )?go with, turns out, try (?:to|and), try, time to,
  (?:the|my|our) goal is to, consider, (?:start|begin)(?: by| with)?, work on, proceed (?:to|with|on), continue(?: to)?,
  remember to, don't forget to, be sure to, make sure (?:to|you), i (?:think|guess|feel), it's (?:fine|ok) to,
  help (?:with|to), get started on, you(?= implement| add| fix)`;
const FILLERS = `ok, okay, so, and, but, also, plus, now, then, next, first, second, oh, ah, hey, hi, hello, yes, yeah,
  yep, yup, yea, no, nope, sure, great, cool, nice, good, perfect, awesome, thanks, alright, hm+, well, wait, btw,
  sorry, just, for now, maybe, perhaps, still, again, instead(?! of), otherwise, at least, always, either, further,
  (?!apply|reply)[a-z]+ly, [@/~]\\S+, it_(?! should| needs| must| has), bro, dude, um, anyway, even,
  in any case, nvm, never mind, somehow, of course, obv, fucking, fine, right, amazing, excellent, all good, in general,
  in addition, as a follow ?up, feel free to`;
const BULLET = /^(?:[-*]|(?:\d+|[a-e])[.)-]) ?/;
const LEAD_IN = starts(`${ASKING}, ${WISHING}, ${STARTING}, ${FILLERS}`, ' ');

/** The words by which a lead-in is a request, or a wish. */
export const ASKS = has(`please, kindly, let's, let us, can (?:you|we), could (?:you|we), would you, will you, help me,
  you to, your, how about, why don't, forgot`);
export const WISHES = has('like, love, want, need, prefer, have to, should, must, rather');

/** "Ok could you maybe add x?" as "ok could you maybe " and "add x". */
export function splitLead(clause: string): [lead: string, rest: string] {
  const bare = clause.replace(/[ .?!:]+$/, '');
  const rest = withoutLeading(LEAD_IN, bare.replace(BULLET, ''));
  return [bare.slice(0, bare.length - rest.length), rest];
}
