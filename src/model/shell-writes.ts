// What a shell command may have written. These are only suspects: the files' times, or git, have to confirm it.
import { unique } from './text.ts';

const MAX_LENGTH = 100_000;
const MAX_PATHS = 300;
const WORD = String.raw`'[^'\n]{1,300}'|"[^"\n]{1,300}"|[^\s'";&|<>()]{1,300}`;
const REDIRECT = new RegExp(String.raw`>[ \t]{0,4}(${WORD})`, 'g');
const WRITER = /^(?:sed|perl)\b.* (?:-\w*i|--in-place)|^(?:tee|cp|touch|patch|truncate)\b| (?:--write|--fix|-w)\b/;
const REMOVER = /^(?:git )?(?:rm|mv) /;
const INLINE_SCRIPT = /\b(?:python[\d.]*|node|ruby|perl) (?:-[ce] |-? ?<<)/;
const REWRITER =
  /\b(?:sed|perl)\b[^\n|;]{0,200} (?:-\w*i|--in-place)| --(?:write|fix)\b|(?<![\w-])(?:\w{0,9}fmt|format|fix|black|isort|generate|codegen|codemod)(?= |$|:)|\bgit apply|\bpatch -p/;
const READER = /^(?:git (?!apply)|(?:gh|stint|grep|rg|cat|echo|ls|cd) )/;
const COMMITTER = /\bgit\b.{0,500} (?:commit|merge|pull|rebase|cherry-pick|revert|am|reset)(?: |$)/;
const ONLOOKER = /^(?:git (?:status|log|diff|show|add)|grep|rg|cat|head|tail|wc|echo|ls|cd|pwd|sleep)(?: [^`$]*)?$|^$/;
/** Tests, builds and servers: they run for long enough that a person commits meanwhile. */
const CHORE =
  /^(?:(?:npm|pnpm|yarn|bun|deno|cargo|go|make|stint)(?: run)? (?:test|build|lint|check|typecheck|install|ci|dev|start)|(?:npx |uv run |python3? -m )?(?:pytest|vitest|jest|tsc|eslint|biome|ruff|mypy))(?: [^`$]*)?$/;

const partsOf = (command: string): string[] =>
  command.split(/&&|[;|\n]|(?<= )&(?= )/).map((part) => part.trim().slice(0, 5000));
const unquote = (word: string): string => word.replace(/^(['"])(.*)\1$/, '$2');
const wordsOf = (text: string): string[] =>
  (text.match(new RegExp(WORD, 'g')) ?? []).map(unquote).filter((word) => !word.startsWith('-'));

/** `written` should exist afterwards, and `removed` may not. Both are as the command spells them. */
export function pathsWrittenBy(line: string): { written: string[]; removed: string[] } {
  const command = line.slice(0, MAX_LENGTH);
  const parts = partsOf(command);
  const moved = parts.filter((part) => REMOVER.test(part)).flatMap((part) => wordsOf(part.replace(REMOVER, '')));
  const quoted =
    INLINE_SCRIPT.test(command) && /write|open\(/.test(command)
      ? (command.match(/(?<=['"])[\w./@-]{1,300}(?=\\?['"])/g) ?? [])
      : [];
  const written = [
    ...[...command.matchAll(REDIRECT)].map(([, word = '']) => unquote(word)),
    ...parts.filter((part) => WRITER.test(part)).flatMap(wordsOf),
    ...moved,
    ...quoted,
  ];
  return { written: unique(written).slice(0, MAX_PATHS), removed: unique(moved).slice(0, MAX_PATHS) };
}

/** Whether a command runs a program whose job is to change files, which it need not name: a formatter, a generator, a patch. */
export const rewritesFiles = (line: string): boolean =>
  partsOf(line.slice(0, MAX_LENGTH)).some((part) => !READER.test(part) && REWRITER.test(part));

/** Any program that is not known may be a script that commits. */
export function mayCommit(line: string): 'likely' | 'maybe' | 'no' {
  const parts = partsOf(line.slice(0, MAX_LENGTH)).filter((part) => !ONLOOKER.test(part) && !CHORE.test(part));
  if (parts.length === 0) return 'no';
  return parts.some((part) => COMMITTER.test(part)) ? 'likely' : 'maybe';
}
