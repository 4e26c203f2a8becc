// A request that describes a result, as the order to make it so.
import { starts } from '../phrases.ts';
import { type Action, isFirm, plainForm, verbOf } from './verbs.ts';

const WANTS = starts(
  `(?:i|we)(?:'d| would| do)?(?: also| just| still| really| only| now)? (?:want(?:ed)?|need(?:ed)?|prefer),
    i don't want, need, (?:i|we)(?:'d| would)(?: also)? (?:like|love), i like(?=.* to be ),
    what (?:i|we) (?:want|need) is, there (?:should|needs to) be,
    (?:it'd|it would|would) be (?:nice|good|great|better|cool|helpful|useful) (?:to have|if(?: the)?),
    it(?:'s| is) important that(?: the)?`,
  ' ',
);
/** What the user wants to do, to be told or to be handed. */
const NO_RESULT =
  /^(?:to (?!be able|have )|(?:for )?you|help|an? (?:quick|break|second|moment)|(?:the|this|that|it) (?!.*\bto ))/;

/** "I need a dark mode", "I'd like the logo to be smaller". */
function wanted(clause: string): Action | undefined {
  const wants = WANTS.find(clause);
  const thing = clause.slice(wants?.length);
  if (!wants || NO_RESULT.test(thing)) return undefined;
  const [, subject, deed] = /^(.*?) ?\bto (.*)/.exec(thing) ?? [];
  // "I need the command to run it" asks for the command.
  const isPurpose = clause.includes('need') && subject !== 'it' && !deed?.startsWith('be ') && !verbOf(deed ?? '');
  return {
    text: `make ${thing.replace(/^for /, '')}`,
    strength: (deed ? !isPurpose : /^an? /.test(thing)) ? 'common' : 'loose',
  };
}

const SHOULD =
  /^((?:\S+ ){1,14}?)(?:should|needs? to|must|has to|will (?:have|need) to|ought to|can(?= (?:also |just )?be (?:removed|deleted|dropped|simplified)))(?:n't| not| also| always| never| just| [a-z]+ly)* (.*)/;
const NO_THING = /(?:\b(?:i|we|you|no|not|would)|n't) $|\b(?:what|which|how|why|whether|wonder\w*)\b/;
/** After "should", these say what the user expects to find, and no more. */
const EXPECTS =
  starts(`have (?:been|\\w+ed), work, pass, fail, help, do, exist, know, see, fix, solve, run, happen, mean,
  suffice, cover, (?:.* )?(?:(?<!for )now|already)\\b.*,
  be (?:fine|ok|okay|good|enough|there|ready|done|working|running|up|safe|possible|easy|available)`);

/** "The export should include dates", "the flag needs to be renamed". */
function required(clause: string): Action | undefined {
  const [, subject, deed] = SHOULD.exec(clause) ?? [];
  if (!subject || !deed || NO_THING.test(subject) || EXPECTS.test(deed)) return undefined;
  const verb = plainForm(/^be (?:\w+ )??(\w+ed)\b/.exec(deed)?.[1] ?? '');
  // "That should" mostly speaks of what the user has just done.
  if (/^(?:this|that) $/.test(subject)) return verb && isFirm(verb) ? { text: `${verb} it` } : undefined;
  if (verb) return { text: `${verb} ${subject}to ${deed}` };
  return { text: `make ${subject}to ${deed}`, strength: /^be (?!able)/.test(deed) ? 'common' : 'plain' };
}

const LACKS = /^((?:\S+ ){1,6}?)needs? ((?:an?|some|more|less) .*)/;

/** "The form needs a reset button". */
function lacking(clause: string): Action | undefined {
  const [, subject, thing] = LACKS.exec(clause) ?? [];
  return subject && !NO_THING.test(subject)
    ? { text: `add ${thing} to ${subject.trim()}`, strength: 'common' }
    : undefined;
}

const NEEDLESS = /^(?:we|i) (?:don't|do not|no longer) need (?!to |you )(.*)/;

/** "We don't need the tooltip". */
function needless(clause: string): Action | undefined {
  const [, thing] = NEEDLESS.exec(clause) ?? [];
  return thing ? { text: `remove ${thing}`, strength: 'loose' } : undefined;
}

export const resultIn = (clause: string): Action | undefined =>
  wanted(clause) ?? required(clause) ?? lacking(clause) ?? needless(clause);
