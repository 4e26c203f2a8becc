// Lists of words and patterns are written as comma-separated text, and matched against lower-case text.

export const listOf = (words: string): string[] =>
  words
    .replaceAll(',\n', ', ')
    .split(', ')
    .map((word) => word.trimStart());
export const anyOf = (patterns: string): string => `(?:${listOf(patterns).join('|')})`;

/** The letters that a pattern begins with, or its choice of such: "can" and "could" of `(?:can|could) you`. */
const OPENINGS = /^\(\?:([a-z' |]+)\)(?![?*])|^[a-z' ]*(?![?*])/;

interface Phrase {
  pattern: string;
  openings: string[];
  compiled?: RegExp;
}

function phraseOf(pattern: string): Phrase {
  const [letters = '', choice] = OPENINGS.exec(pattern) ?? [];
  return { pattern, openings: choice?.split('|') ?? [letters] };
}

export interface Phrases {
  /** What the first pattern that fits has matched. */
  find(text: string): string | undefined;
  test(text: string): boolean;
}

/**
 * A hook runs once, so compiling costs it far more than matching. A pattern is compiled only for a text that has its
 * opening, which one regular expression of them all would not allow.
 */
function phrases(patterns: string, before: '^' | '\\b', after: string): Phrases {
  let all: Phrase[] | undefined;
  const byInitial = new Map<string, Phrase[]>();
  function candidates(initial: string): Phrase[] {
    all ??= listOf(patterns).map(phraseOf);
    if (before !== '^') return all;
    const fitting =
      byInitial.get(initial) ?? all.filter(({ openings }) => openings.some((each) => !each || each[0] === initial));
    byInitial.set(initial, fitting);
    return fitting;
  }
  function find(text: string): string | undefined {
    const occurs = (opening: string) => (before === '^' ? text.startsWith(opening) : text.includes(opening));
    for (const phrase of candidates(text.charAt(0))) {
      if (!phrase.openings.some(occurs)) continue;
      phrase.compiled ??= new RegExp(before + phrase.pattern + after);
      const match = phrase.compiled.exec(text);
      if (match) return match[0];
    }
    return undefined;
  }
  return { find, test: (text) => find(text) !== undefined };
}

export const starts = (patterns: string, after = '(?= |$)'): Phrases => phrases(patterns, '^', after);
export const has = (patterns: string): Phrases => phrases(patterns, '\\b', '\\b');

/** What is left after as many of these as the text starts with. */
export function withoutLeading(leading: Phrases, text: string): string {
  let rest = text;
  for (let found = leading.find(rest); found; found = leading.find(rest)) rest = rest.slice(found.length);
  return rest;
}
