// The flag and the setting that turn off continuation for todos, under pi-todotools' names.
import { homedir } from 'node:os';
import { join } from 'node:path';
import { namesIn, readText } from '../../system/files.ts';
import type { Pi } from './api.ts';

const FLAG = 'disable-todo-continuation';

const isGiven = (flag: string): boolean => process.argv.some((arg) => arg.split('=')[0] === flag);

/** While extensions load, pi cannot be asked which others there are. */
function hasTodotools(): boolean {
  const folders = [process.env.PI_CODING_AGENT_DIR?.replace(/^~/, homedir) || join(homedir(), '.pi/agent'), '.pi'];
  const named = process.argv.filter((_, i) => ['-e', '--extension'].includes(process.argv[i - 1] ?? ''));
  const sought = isGiven('--no-extensions') || isGiven('-ne') ? [] : folders;
  const placed = sought.flatMap((dir) => namesIn(join(dir, 'extensions')).map((name) => join(dir, 'extensions', name)));
  // A clone may have any name.
  const clues = [
    ...[...named, ...placed].flatMap((path) => [path, readText(join(path, 'package.json'))]),
    ...sought.map((dir) => readText(join(dir, 'settings.json'))),
  ];
  return clues.some((clue) => clue?.includes('pi-todotools'));
}

/** pi stops both at a flag that no extension declares and at one that two do. So it is declared only when needed. */
export function declareFlag(pi: Pi): void {
  if ([`--${FLAG}`, '--help', '-h'].some(isGiven) && !hasTodotools())
    pi.registerFlag(FLAG, { type: 'boolean', description: 'Never ask the agent to go on because todos are open' });
}

/** pi has already merged the project's settings over the user's. */
export const continuesTodos = (pi: Pi): boolean =>
  !isGiven(`--${FLAG}`) && pi.getSettings().todotools?.continuation?.enabled !== false;
