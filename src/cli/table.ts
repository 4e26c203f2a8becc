import { printable } from '../model/text.ts';
import { isTerminal } from '../system/stdio.ts';
import { STYLE } from './output.ts';

/** Whether each of its characters is known to take one column. */
export const isNarrow = (text: string): boolean => !/[^ -\u02ff─-╿…–—←-↓▌○◐◑◌●✓✗❯]/.test(text);

/** Columns as a terminal counts them. The library is slow to load, so only wide text at a terminal calls for it. */
export function widthOf(cell: string, exact = isTerminal(1)): number {
  const text = cell.includes('\uD800') ? cell.replace(STYLE, '') : cell;
  if (!exact || isNarrow(text)) return text.length;
  const { default: stringWidth }: typeof import('string-width') = require('string-width');
  return stringWidth(printable(text));
}

/** Lines with aligned columns. A column that is empty throughout takes no room. */
export function table(rows: string[][]): string {
  const exact = isTerminal(1);
  const widths: number[] = [];
  for (const row of rows) {
    for (let i = 0; i < row.length - 1; i++) widths[i] = Math.max(widths[i] ?? 0, widthOf(row[i] ?? '', exact));
  }
  const lineOf = (row: string[]) => {
    let line = '';
    for (let i = 0; i < row.length; i++) {
      const cell = row[i] ?? '';
      const width = i < row.length - 1 && widths[i];
      line += width ? cell + ' '.repeat(width - widthOf(cell, exact) + 2) : cell;
    }
    return line.trimEnd();
  };
  return rows.map(lineOf).join('\n');
}
