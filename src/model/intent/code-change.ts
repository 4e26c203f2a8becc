// Whether an order changes code: the surer its verb, the less its object has to prove.
import { has, starts } from '../phrases.ts';
import { headOf, objectWeight, placesIn } from './objects.ts';
import { isProsePlace, topicOf } from './topics.ts';
import { type Action, type CodeIntent, isFirm, type Strength, type Verb, verbOf } from './verbs.ts';

/** A verb of so much weight needs no help from its object. */
const ENOUGH = 2;
const VERB_WEIGHT: Record<Strength, number> = { sure: 5, plain: ENOUGH, common: 1, loose: 0 };

/** After these, the first word was a noun ("build failed") or part of an idiom ("move on"). */
const NO_OBJECT =
  starts(`is, isn't, was, are, has, does, doesn't, did, didn't, fail(?:s|ed), succe\\w+, passe[sd], works?,
  worked, looks?, seems?, said, says, still, completed?$, us, what, how, of, on, back, forward, ahead, down, sense,
  in mind, check, going`);
const PARTICLE = /^(?:me(?= an? )|out|back|in|up) /;
/** Chores that are worded like a change. */
const CHORES = starts(`add (?:all|everything|(?:all )?(?:the |these |my )?(?:\\w+ )?(?:files|changes))$, write up,
  write (?:\\S+ ){0,3}(?:text|message|comment|title|prompt), resolve (?:\\S+ ){0,3}(?:comment|thread)s?`);
/** These ask for a fix, whatever they name. */
const MENDS = starts(`(?:address|fix) (?:\\S+ ){0,4}(?:comments?|feedback|findings?|suggestions?|nits?|issues?),
  (?:get|make) (?!sure)(?:\\S+ ){1,5}(?:passing|pass|working|work), stop (?:\\S+ ){1,5}from \\w+ing`);
/** What a program is to let its users do, whatever with. */
const ENABLES = starts('(?:allow|support|prevent|let) (?:\\w+ing|(?:the )?(?:users?|people|admins?))');
const FAULT = has('bugs?, crash\\w*, broken, failing, flaky, leak, race condition, deadlock');

/** Whether the change is one to a document or a tracker. A sure verb's object may have any name, as in "hide the plan". */
function editsProse({ kind, strength }: Verb, rest: string): boolean {
  const head = headOf(rest);
  const places = strength === 'sure' || topicOf(head) === 'either' ? placesIn(rest) : [head, ...placesIn(rest)];
  // An issue is a tracker's when it is made or edited, and a fault when it is fixed.
  return places.some((place) => isProsePlace(place) || (/^issues?$/.test(place) && kind !== 'bugfix'));
}

export function changeBy({ text, strength }: Action, leaning: number): CodeIntent | undefined {
  const verb = verbOf(text);
  if (!verb || CHORES.test(text)) return undefined;
  const after = text.slice(verb.word.length + 1);
  const rest = verb.strength === 'loose' ? after : after.replace(PARTICLE, '');
  if (rest ? !strength && NO_OBJECT.test(rest) : !isFirm(text)) return undefined;
  // These change code whatever their object is, as in "implement the plan".
  if (verb.word === 'implement' || verb.word === 'refactor' || ENABLES.test(text)) return verb.kind;
  if (MENDS.test(text)) return 'bugfix';

  const weight = VERB_WEIGHT[strength ?? verb.strength] + objectWeight(rest, leaning);
  if (weight < ENOUGH || editsProse(verb, rest)) return undefined;
  return verb.kind === 'feature' && FAULT.test(rest) && !/^tests?$/.test(headOf(rest)) ? 'bugfix' : verb.kind;
}
