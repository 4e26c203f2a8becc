// How surely a prompt asks for a change to code: the sum of its cues' weights.
import { sum } from '../amounts.ts';
import { cuesOf } from './cues.ts';
import type { Reading } from './reading.ts';
import WEIGHTS from './weights.json' with { type: 'json' };

/** The weights were fitted to prompts of up to so many characters. In a longer one, their errors would add up. */
const LONGEST = 600;
/** What follows is the plan's wording, not the user's. */
const HANDS_OVER_PLAN = /^implement (?:the following|this) plan$/;

/** Whether the weights have a say. Where not, the rules decide alone. */
export const isWeighed = ({ sentences, orders: [first] }: Reading): boolean =>
  !!first && !HANDS_OVER_PLAN.test(first.text) && sum(sentences.map(({ text }) => text.length)) <= LONGEST;

/** Each first letter has a text like `|cue=0.4|cue=-1.2`. Searching it is quicker than making a map on every run. */
const BY_INITIAL: Record<string, string> = WEIGHTS;

function weightOf(cue: string): number {
  const entries = BY_INITIAL[cue.charAt(0)] ?? '';
  const at = entries.indexOf(`|${cue}=`);
  return at < 0 ? 0 : Number.parseFloat(entries.slice(at + cue.length + 2));
}

/** As log odds. */
export const scoreOf = (reading: Reading): number =>
  sum([...cuesOf(reading)].map(([cue, share]) => weightOf(cue) * share));
