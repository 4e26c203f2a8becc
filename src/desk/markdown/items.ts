import { escapeEnd, kindsOf, unescapeEnd } from './lines.ts';

/** A bullet with the indented lines under it, or a paragraph. */
export interface Item {
  text: string;
  /** The nearest heading above it. */
  heading: string;
  start: number;
  end: number;
}

const BULLET = /^(?:[-*+•]|\d+[.)])(?:\s|$)/;

/** For text that is already escaped. */
export const bullet = (text: string): string => `- ${text.replace(/\n(?=[^\n])/g, '\n  ')}`;

/** Any text as one bullet. `itemsOf` gives it back exactly. */
export const writeItem = (text: string): string => bullet(text.split('\n').map(escapeEnd).join('\n'));

/** The entries of a list that people also write by hand: a log, or notes. */
export function itemsOf(lines: string[]): Item[] {
  // What is indented belongs to an item, and opens nothing.
  const kinds = kindsOf(lines.map((line) => (/^\s/.test(line) ? `.${line}` : line)));
  const items: Item[] = [];
  let heading = '';
  let open: Item | undefined;
  lines.forEach((line, at) => {
    const plain = kinds[at] === 'text';
    if (line === '' || kinds[at] === 'comment') return;
    if (plain && /^#{1,6}\s/.test(line)) {
      heading = line.replace(/^#+/, '').trim();
      open = undefined;
    } else if (open && (/^\s/.test(line) || !plain || (open.end === at && !BULLET.test(line)))) {
      open.text += '\n'.repeat(at - open.end + 1) + unescapeEnd(line).replace(/^( {1,2}|\t)/, '');
      open.end = at + 1;
    } else if (line.trim()) {
      open = { text: unescapeEnd(line).trimStart().replace(BULLET, ''), heading, start: at, end: at + 1 };
      items.push(open);
    }
  });
  return items.map((item) => ({ ...item, text: item.text.trim() })).filter((item) => item.text);
}
