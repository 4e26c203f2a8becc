// Lists of words and patterns are written as comma-separated text, and matched against lower-case text.

export const listOf = (words: string): string[] =>
  words
    .replaceAll(',\n', ', ')
    .split(', ')
    .map((word) => word.trimStart());
export const anyOf = (patterns: string): string => `(?:${listOf(patterns).join('|')})`;

export interface Phrases {
  test(text: string): boolean;
}

/** The letters that a pattern begins with. */
const OPENING = /^[a-z' ]*(?![?*])/;

/** A hook runs once, so compiling costs it more than matching. A pattern is compiled only for a text that has its opening. */
function phrases(patterns: string, before: string, after: string): Phrases {
  let each: { opening: string; pattern: string; compiled?: RegExp }[] | undefined;
  return {
    test(text) {
      each ??= listOf(patterns).map((pattern) => ({ opening: OPENING.exec(pattern)?.[0] ?? '', pattern }));
      return each.some((one) => {
        if (!text.includes(one.opening)) return false;
        one.compiled ??= new RegExp(before + one.pattern + after);
        return one.compiled.test(text);
      });
    },
  };
}

export const starts = (patterns: string): Phrases => phrases(patterns, '^', '(?= |$)');
export const has = (patterns: string): Phrases => phrases(patterns, '\\b', '\\b');
