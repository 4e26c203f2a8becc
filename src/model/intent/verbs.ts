// The verbs of change, by the kind of work they name and by how surely they mean a change to code.
import { listOf } from '../phrases.ts';

export const CODE_INTENTS = ['feature', 'bugfix', 'refactor'] as const;
export type CodeIntent = (typeof CODE_INTENTS)[number];

/**
 * A `sure` verb is seldom said of anything but a program, and a `plain` one mostly is. A `common` one is as often said
 * of branches, servers and prose, and a `loose` one as often tells the agent how to work.
 */
const STRENGTHS = ['sure', 'plain', 'common', 'loose'] as const;
export type Strength = (typeof STRENGTHS)[number];

const VERBS: Record<CodeIntent, Record<Strength, string>> = {
  bugfix: {
    sure: 'hotfix, unbreak, deflake',
    plain: 'fix, repair, patch, debug, prevent, take care of',
    common: 'correct, solve, resolve, address, mend, remedy, rectify, work around, mitigate, sort out, silence',
    loose: 'tackle, deal with',
  },
  refactor: {
    sure: `refactor, rearchitect, inline, dedupe, deduplicate, decouple, unify, modularize, modularise, modernize,
      modernise, factor out, deprecate, unexport, centralize, centralise, standardize, standardise, reimplement,
      comment out, uncomment, encapsulate, parameterize, parameterise, parametrize, hoist, vectorize, subclass, unwrap,
      segregate`,
    plain: `rename, remove, get rid of, simplify, restructure, redesign, rework, rewrite, extract,
      consolidate, eliminate, reorder, rearrange, reuse, flatten, streamline, generalize, generalise, rip out, take out,
      strip, fold, factor, retire, unwind, condense, overhaul, revamp, untangle, reformat`,
    common: `reorganize, reorganise, organize, organise, clean up, cleanup, tidy, combine, split, separate, move,
      relocate, migrate, convert, port, delete, drop, break up, break out, redo, abstract, pull out, prune, trim,
      transform, ditch, scrap, decompose, wipe out, do a refactor`,
    loose: 'break, divide, isolate, clean, lift, cut, translate',
  },
  feature: {
    sure: `implement, expose, wire, hook up, harden, sanitize, sanitise, paginate, prefill, hardcode, memoize, debounce,
      throttle, localize, internationalize, animate, restyle, recolor, disallow, prefix, hide, center, centre,
      reposition, enlarge, widen, darken, lighten, brighten, underline, capitalize, truncate, normalize, normalise,
      serialize, persist, emit, randomize, randomise, parallelize, parallelise, clamp, capitalise, pluralize,
      interpolate, autosave, autofill, prefetch, preload, lazy load, rate limit, virtualize, canonicalize, coalesce,
      upsert, propagate, stagger, tint, grey out, gray out, left align, right align, assert, redraw, recompute`,
    plain: `add, readd, introduce, replace, modify, tweak, change, alter, adjust, adapt, integrate, support, handle,
      extend, enhance, improve, optimize, optimise, speed up, refine, polish, beautify, prettify, customize, customise,
      increase, decrease, reduce, shrink, align, swap, insert, append, prepend, embed, inject, incorporate, wrap,
      surround, allow, permit, restrict, limit, cap, enforce, forbid, guard, gate, sort, redirect, suppress, rotate,
      flip, invert, stretch, pad, dim, blur, fade, indent, escape, cache, throw, catch, fall back, mock, stub, declare,
      override, bind, strengthen, tighten, loosen, relax, collapse, rebrand, bring back, put back, scaffold, substitute,
      switch from, make it so, make it look, build a, build an, build me, build out, mask, omit, refuse,
      constrain, abbreviate, overlay, nudge, shuffle, tuck, anchor, offset, subtract, multiply, increment, instrument,
      surface, reveal, tolerate, exempt, broaden, narrow, boost, bail, lowercase, uppercase, tone down, slow down,
      bring down, space out, swallow`,
    common: `create, craft, make, write, develop, update, edit, revise, expand, enable, disable, require, reject,
      protect, resize, crop, halve, lower, shorten, lengthen, scale, reverse, shift, highlight, color, colour, style,
      render, draw, plot, include, exclude, filter, group, round, format, encode, decode, encrypt, hash, parse, store,
      return, default, define, initialize, initialise, populate, revert, undo, restore, upgrade, bump, automate,
      flesh out, teach, avoid, annotate, redact, reword, rephrase, adopt, put, finish, cover, display, do the same,
      do same, make use of, preserve, respect, honor, honour, treat, lock, freeze, stream, batch, chunk, defer, derive,
      offer, order, pin, stamp, snap, fit, spread, expire, discard, register, cast, weight`,
    loose: `build, rebuild, warn, exit, print, use, show, log, output, place, position, set, set up, setup, switch,
      turn, give, let, have, keep, code, double, pass, send, save, load, fetch, call, import, export, accept, raise,
      retry, skip, stop, block, validate, ensure, make sure, generate, design, apply, connect, link, attach, mark,
      label, fill, track, calculate, compute, detect, trigger, toggle, reset, complete, go back to, bring, get, match,
      play, poll, hook, merge, provide, invoke, mount, leverage, echo, inform, specify, spawn, recreate, personalize,
      download, stick, refresh, assign, collect, flag, point, scroll`,
  },
};

export interface Verb {
  word: string;
  kind: CodeIntent;
  strength: Strength;
}

export interface Action {
  /** As a plain order, from its verb on. */
  text: string;
  /** Set where the wording tells more than the verb does. */
  strength?: Strength;
}

const BY_WORD = new Map<string, Verb>();
for (const kind of CODE_INTENTS)
  for (const strength of STRENGTHS)
    for (const word of listOf(VERBS[kind][strength])) BY_WORD.set(word, { word, kind, strength });

/** The verb that these words begin with. "Get rid of" goes before "get". */
export const verbOf = (text: string): Verb | undefined =>
  [3, 2, 1].map((count) => BY_WORD.get(text.split(' ', count).join(' '))).find(Boolean);

/** Whether these words begin with a verb that means a change even where the rest is in doubt. */
export const isFirm = (text: string): boolean => ['sure', 'plain'].includes(verbOf(text)?.strength ?? '');

/** Whether they begin with one of the few that are hardly ever supposed, or said of what a program does. */
export const isEveryday = (text: string): boolean => /^(?:fix|add|implement|refactor|rename|remove)(?: |$)/.test(text);

/** "Adding", "dropped" and "renamed" as "add", "drop" and "rename". */
export function plainForm(word: string): string | undefined {
  const stem = word.replace(/(?:ing|ed)$/, '');
  return stem === word
    ? undefined
    : [stem, `${stem}e`, stem.slice(0, -1), `${stem.slice(0, -1)}y`].find((form) => BY_WORD.has(form));
}
