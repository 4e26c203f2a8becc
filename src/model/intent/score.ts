// How surely a prompt asks for a change to code: the sum of its cues' weights.
import { sum } from '../amounts.ts';
import { listOf } from '../phrases.ts';
import { cuesOf } from './cues.ts';
import type { Reading } from './reading.ts';
import CUES_BY_WEIGHT from './weights.json' with { type: 'json' };

let weights: Map<string, number> | undefined;

function weightOf(cue: string): number {
  if (!weights) {
    weights = new Map();
    for (const [weight, cues] of Object.entries(CUES_BY_WEIGHT))
      for (const each of listOf(cues)) weights.set(each, Number(weight));
  }
  return weights.get(cue) ?? 0;
}

/** As log odds: at 0, a change is as likely as not. */
export const scoreOf = (reading: Reading): number =>
  sum([...cuesOf(reading)].map(([cue, share]) => weightOf(cue) * share));
