// Mends the slips of fast typing in the words that a request hangs on.
import { listOf } from '../phrases.ts';

/** The same when letters are swapped or doubled, or a repeated one is left out: "chnage", "createe", "comit". */
const lettersOf = (word: string): string => word[0] + [...new Set(word)].sort().join('');

const KEY_WORDS =
  listOf(`please, you, should, could, would, want, what, why, which, where, make, fix, implement, create,
  change, remove, update, refactor, rename, replace, write, branch, commit, issue, summary, document, button, function`);
const BY_LETTERS = new Map(KEY_WORDS.map((word) => [lettersOf(word), word]));

/** Words that have a key word's letters and mean something else, and short forms. */
const READ_AS = new Map([
  ...listOf('cater, crate, crater, remover, writer, issues, pales, peals, thaw').map((word) => [word, word] as const),
  ...Object.entries({
    u: 'you',
    pls: 'please',
    plz: 'please',
    lets: "let's",
    dont: "don't",
    wanna: 'want to',
    shall: 'should',
    shoud: 'should',
    teh: 'the',
    hte: 'the',
    gotta: 'have to',
  }),
]);

export const respelt = (line: string): string =>
  line
    .replace(/\bid (?=like|love|prefer|rather)/g, "i'd ")
    .replace(/\bre-(?=[a-z]{3})/g, 're')
    .replace(
      /(?<![^ ])[a-z]{1,11}(?![^ ,.?!:])/g,
      (word) => READ_AS.get(word) ?? BY_LETTERS.get(lettersOf(word)) ?? word,
    );
