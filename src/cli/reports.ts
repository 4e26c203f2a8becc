// What `week` and `calendar` share.
import { readWork } from '../actions/reports/work.ts';
import { explain, UsageError } from '../model/errors.ts';
import type { WorkWeek } from '../model/work-log.ts';
import { keepHeapSmall } from '../system/heap.ts';
import { openInBrowser } from '../system/openers.ts';
import { wholeNumber } from './arguments.ts';
import type { Call, OptionSpec } from './command.ts';
import { warnOf } from './render/tasks.ts';

export const NO_OPEN: OptionSpec = ['--no-open', 'write the page, but open no browser'];

export function countUpTo(text: string | undefined, flag: string, max: number): number {
  const count = wholeNumber(text, flag, 1);
  if (count < 1 || count > max)
    throw new UsageError(`${flag} takes a number from 1 to ${max}.`, `For example: ${flag} 3`);
  return count;
}

export async function weeksOfWork({ ctx }: Call<object>, mondays: string[]): Promise<WorkWeek[]> {
  await keepHeapSmall();
  const { weeks, problems } = await readWork(ctx, mondays);
  warnOf(ctx, problems);
  return weeks;
}

/** Writes the pages, opens the last for a person, and gives their paths. */
export async function showPages(
  call: Call<{ open: boolean }>,
  weeks: WorkWeek[],
  months?: string[],
): Promise<string[]> {
  const { ctx, options, terminal } = call;
  const { publishReports } = await import('../web/reports/publish.ts');
  let files: string[] = [];
  try {
    files = publishReports(ctx, weeks, months);
    const last = files.at(-1);
    if (last && terminal && options.open) openInBrowser(ctx.machine, last);
  } catch (error) {
    // The pages are of use without a browser, and JSON is without the pages.
    if (files.length === 0 && !options.json) throw error;
    const { message, hint = '' } = explain(error);
    ctx.notice(`${message} ${hint}`);
  }
  return files;
}
