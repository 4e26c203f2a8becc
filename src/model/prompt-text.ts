// Tells what a user wrote from what they pasted.
import { anyOf, starts, withoutLeading } from './phrases.ts';

/** A request stands before or after a long paste, so only both ends are read. */
const END = 3000;

const PASTED_LINE = [
  /^(?: {4}|\t)(?!\s*(?:[-*]|\d+[.)]) )/,
  /^\s*(?:[>$%#❯⎿●✗✓×│|+]|@@|-{3}|={3}|\/\/|\/\*|at \S+ \(|npm (?:err|warn))/,
  /^\s*\[?(?:\d{4}-\d\d-\d\d|\d\d:\d\d:\d\d)/,
  /^\s*\[?(?:\w*error|\w*exception|warn(?:ing)?|info|fatal|fail(?:ed)?|hint|help|panic|traceback|remote)(?:\[\w+\])?[\]:]/,
  /^\s*\S{1,200}:\d+:/,
  /^\s*(?=[a-f]*\d)[\da-f]{7,40} /,
  /^(?:fix|feat|build|chore|refactor|test|docs|ci|perf)(?:\(.*\))?!?: /,
  /^(?!(?:[a-z']+ ){5}).*[{};]\s*$/,
  /^\s*[a-z]\S* {3,}\S/,
  /^\s*(?:export |set )?\w+=\S/,
  /^ (?:create|delete) mode \d/,
];

/** From a shell's prompt on, all is its output, but for a last line that stands apart. */
const TERMINAL = /\b\w[\w.-]{0,40}@[\w.-]{1,60}[ :][^\n]{0,200}?[>$%#] [\s\S]*?(?=\n\n[^\n]+\s*$|$)/;

/** A prompt that is nothing but one quotation was written elsewhere, and is meant as it stands. */
const ALL_QUOTED = /^\s*(?:"([^"]*)"|> ([^\n]*))\s*$/;

/** Of `getUser` or `UserListView`, but not of "GitHub". An underscore keeps it an identifier in lower case. */
const FIRST_HUMP = /\b(?:[a-z]{2,}|(?:[A-Z][a-z]+){2})(?=[A-Z][a-z])/g;

function bothEnds(text: string): string {
  if (text.length <= 2 * END) return text;
  const tail = text.slice(-END);
  // The cut may fall inside a fence, whose other end would then read as an opening.
  const inFence = (tail.match(/```/g)?.length ?? 0) % 2 === 1;
  const head = text.slice(0, END).replace(/```[\s\S]*?(?:```|$)/g, '\n');
  return `${head}\n${tail.slice(inFence ? tail.indexOf('```') + 3 : tail.search(/[\n.]|$/))}`;
}

/** The lines that are the user's own words, in lower case. Quoted text and code inside them reads as `it_`. */
export function ownLines(prompt: string): string[] {
  return bothEnds(prompt)
    .replace(ALL_QUOTED, '$1$2')
    .replace(FIRST_HUMP, '$&_')
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/(```|~~~|""")[\s\S]*?(?:\1|$)/g, '\n')
    .replace(TERMINAL, '')
    .replace(/\[(?:image|pasted|screenshot)\b[^\]\n]{0,80}\]/g, 'it_')
    .replace(/<([a-z][\w-]*)[^>\n]*>[\s\S]*?<\/\1>/g, '\n')
    .replace(/`([\w/-]+[._][\w./-]+)`/g, '$1')
    .replace(/`[^`\n]*`|"[^"]*"|“[^”]*”|(?<!\w)'[^'\n]*'(?!\w)|https?:\/\/\S+/g, 'it_')
    .split(/\r\n?|\n/)
    .filter((line) => !PASTED_LINE.some((pattern) => pattern.test(line)))
    .map((line) => line.replace(/\s+/g, ' ').trim())
    .filter(Boolean);
}

export const sentencesOf = (line: string): string[] => line.split(/(?<=[.?!]) |(?<=\.\.)(?=[a-z])/);

const FILLERS = `ok(?:ay)?, so, and, or, but, also, now, then, next, first, oh, hmm+, hey, hi, well, wait, yes, yeah,
  yep, no, actually, great, cool, nice, good, thanks, alright, right, btw, q, question`;
const AFTER_FILLER = '\\b[ ,.:!-]*';
const FILLER = starts(FILLERS, AFTER_FILLER);
const QUESTION = starts(
  `whats?(?! (?:i|we) (?:want|need) (?:you to do )?is), why(?! don't (?:you|we) (?!have|see|get|need|use)),
  how(?! about (?:instead|you|we|\\w+ing) ), when(?!.* can (?:you|we) )(?=.*\\?), where, which, who, is, isn't, are,
  aren't, was, were, does, doesn't, did, didn't, has, should, shouldn't, (?:do|have|can't|couldn't) (?:we|you|i|they),
  (?:would|will|can|could) (?!you|u\\b|we), explain, tell me, (?:can|could) you (?:explain|tell)`,
  '\\b',
);

/** Whether a sentence asks for an answer. "Can you fix it?" asks for work. */
export const isQuestion = (sentence: string): boolean => QUESTION.test(withoutLeading(FILLER, sentence));

const HALT = new RegExp(
  `^(?:${anyOf(FILLERS)}${AFTER_FILLER})*(?:please |let's |you can )?(?:stop|wait|pause|hold (?:on|off)|never ?mind|leave it|(?:that's |that is )?enough|that's all)(?: (?:here|there|now|please|for (?:now|today)|a (?:moment|second|minute)))*[.!,]*$`,
);

/** Whether a prompt only asks something, or tells the agent to stop. Neither is a request to go on with its todos. */
export function isAside(lines: string[]): boolean {
  const sentences = lines.flatMap(sentencesOf);
  return sentences.length > 0 && sentences.every((sentence) => isQuestion(sentence) || HALT.test(sentence));
}
