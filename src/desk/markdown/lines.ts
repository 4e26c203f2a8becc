/** Fenced code and comments hold no structure: a heading there is not a heading. */
export type LineKind = 'text' | 'code' | 'comment';

const FENCE = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/;
const COMMENT = /^\s*<!--/;

/** What each line is. A fence or comment that never closes is plain text, so it cannot swallow the rest of a file. */
export function kindsOf(lines: string[], comments = true): LineKind[] {
  const kinds: LineKind[] = lines.map(() => 'text');
  const neverClosed: string[] = [];
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i] ?? '';
    const fence = FENCE.exec(line)?.[1];
    const opener = fence ?? (comments && COMMENT.test(line) ? '<!--' : undefined);
    if (!opener || neverClosed.some((known) => opener.startsWith(known))) continue;
    const closes = (other: string) =>
      fence ? /^ {0,3}(`+|~+)\s*$/.exec(other)?.[1]?.startsWith(fence) : other.includes('-->');
    let end = fence ? i + 1 : i;
    // The end of a later comment, such as a todo's note, is not the end of this one.
    const isAnother = (at: number) => !fence && at > i && lines[at]?.includes('<!--');
    while (end < lines.length && !closes(lines[end] ?? '') && !isAnother(end)) end++;
    if (isAnother(end)) continue;
    if (end === lines.length) neverClosed.push(opener);
    // Text after a comment on its closing line is content, so that line is left alone.
    else if (fence || lines[end]?.trimEnd().endsWith('-->')) {
      kinds.fill(fence ? 'code' : 'comment', i, end + 1);
      i = end;
    }
  }
  return kinds;
}

/** Lines that a reader would take for a section's heading, a fence, a hint or a merge conflict. */
const STRUCTURE = /^( {0,3})(\\*)(?=#{1,2}(?:\s|$)|<{7}|```|~~~)|^(\s*)(\\*)(?=<!--)/;

/** The end of a comment that the line did not open. It would close one that a person left open further up. */
const LONE_END = /^(?!.*<!--)(.*--)(\\*>\s*)$/s;

export const escapeEnd = (line: string): string => (line.includes('>') ? line.replace(LONE_END, '$1\\$2') : line);
export const unescapeEnd = (line: string): string =>
  line.includes('\\>') ? line.replace(LONE_END, (_, start, end: string) => start + end.replace('\\', '')) : line;

const escaped = (line: string): string => escapeEnd(line).replace(STRUCTURE, '$1$3\\$2$4');

/** As `writeBlock`, for text that starts in mid-line or is indented, where its fences would not pair up. */
export const writeInline = (text: string): string => text.split('\n').map(escaped).join('\n');

function leavesOpen(text: string): boolean {
  const lines = text.split('\n');
  return kindsOf(lines).some(
    (kind, i) => kind === 'text' && (FENCE.test(lines[i] ?? '') || COMMENT.test(lines[i] ?? '')),
  );
}

/**
 * Any text, made safe to stand inside a section of `file`. `readBlock` gives it back exactly. Its code blocks stay as
 * they are, unless they could close a fence or a comment that the file leaves open.
 */
export function writeBlock(text: string, file = ''): string {
  if (leavesOpen(file)) return writeInline(text);
  const lines = text.split('\n');
  const kinds = kindsOf(lines, false);
  return lines.map((line, i) => (kinds[i] === 'code' ? line : escaped(line))).join('\n');
}

/** A section's text, without the comments that templates leave as hints. */
export function readBlock(lines: string[]): string {
  const kinds = kindsOf(lines);
  const plain = (line: string) => unescapeEnd(line).replace(STRUCTURE, (start) => start.replace('\\', ''));
  return lines
    .flatMap((line, i) => (kinds[i] === 'comment' ? [] : kinds[i] === 'code' ? line : plain(line)))
    .join('\n')
    .trim();
}

/** Whether a merge was left unfinished. Markers that are quoted in a code block do not count. */
export function hasMergeMarkers(text: string): boolean {
  if (!text.includes('<<<<<<<')) return false;
  const lines = text.split('\n');
  const kinds = kindsOf(lines, false);
  const start = lines.findIndex((line, i) => kinds[i] === 'text' && /^<{7}(\s|$)/.test(line));
  return start >= 0 && lines.some((line, i) => i > start && /^>{7}(\s|$)/.test(line));
}

/** For text that is stored as it is: markers that it merely quotes must not make its file unreadable. */
export const defuseMergeMarkers = (text: string): string =>
  hasMergeMarkers(text) ? text.replace(/^<{7}/gm, '\\$&') : text;
