// The command line's way in, and the one place that decides its exit status.
import { createContext } from '../actions/context.ts';
import { refuseIfDeskGone } from '../desk/registry.ts';
import { explain, StintError, UsageError } from '../model/errors.ts';
import { ifPresent } from '../system/files.ts';
import { install } from '../system/install.ts';
import { isTerminal } from '../system/stdio.ts';
import { ALIASES, DESKLESS, loadCommand } from './catalog.ts';
import type { CommandSpec } from './command.ts';
import { groupHelp, overallHelp, unknownCommand } from './help.ts';
import { paint, print, printJson, tell } from './output.ts';
import { helpOf, parse } from './parse.ts';

const isHelp = (arg: string | undefined): boolean => arg === '--help' || arg === '-h';

/** Takes the command's name out of the arguments. The options that all commands share may come before it. */
function takeName(argv: string[]): [name: string | undefined, args: string[]] {
  let at = 0;
  while (/^(--json$|-p|--project)/.test(argv[at] ?? '')) at += /^(-p|--project)$/.test(argv[at] ?? '') ? 2 : 1;
  return argv[at]?.startsWith('-') === false ? [argv[at], argv.toSpliced(at, 1)] : [undefined, argv];
}

function workingFolder(): string {
  const cwd = ifPresent(() => process.cwd());
  if (cwd) return cwd;
  throw new StintError('The folder that you are in has been removed.', 'Go to another one, such as the main checkout.');
}

async function runCommand(name: string, spec: CommandSpec, argv: string[]): Promise<number> {
  const { args, options, rest } = parse(name, spec, argv);
  if (options.help) return show(helpOf(name, spec));
  const projectName = [options.p, options.project].find((value) => typeof value === 'string');
  const ctx = createContext(process.env, workingFolder(), { projectName, notice: tell });
  if (!DESKLESS.includes(name.split(' ')[0] ?? '')) refuseIfDeskGone(ctx.desk);
  // Input comes last: agents give /dev/null, and telling that from a terminal takes 4 ms.
  const terminal = !options.json && isTerminal(2) && isTerminal(0);
  // The parser has checked the options against the spec, which the types cannot see.
  const { data, text, exitCode = 0 } = (await spec.run({ ctx, args, options: options as never, rest, terminal })) ?? {};
  if (options.json && data !== undefined) printJson(typeof data === 'function' ? data() : data);
  const shown = options.json ? '' : typeof text === 'function' ? text() : text;
  if (shown) print(shown);
  return exitCode;
}

function show(text: string): number {
  print(text);
  return 0;
}

async function dispatch(argv: string[]): Promise<number> {
  if (argv[0] === '--version' || argv[0] === '-V') return show(install().version);
  const [name, args] = takeName(argv);
  if (name === 'help' && args.length > 0) return dispatch([...args, '--help']);
  if (name === 'help' || (!name && args.some(isHelp))) return show(await overallHelp());
  const alias = name && Object.hasOwn(ALIASES, name) ? ALIASES[name] : undefined;
  if (alias) return dispatch([...alias, ...args]);
  const spec = await loadCommand(name ?? 'pick');
  if (!spec) throw unknownCommand(name ?? '');
  if (!('subcommands' in spec)) return runCommand(name ?? 'pick', spec, args);

  const [word, subArgs] = takeName(args);
  if (!word && (args.some(isHelp) || !spec.fallback)) return show(groupHelp(name ?? '', spec));
  const chosen = word ?? spec.fallback ?? '';
  const sub = Object.hasOwn(spec.subcommands, chosen) ? spec.subcommands[chosen] : undefined;
  if (!sub)
    throw new UsageError(
      `"${word}" is not a command of \`stint ${name}\`.`,
      `Use one of: ${Object.keys(spec.subcommands).join(', ')}.`,
    );
  return runCommand(`${name} ${chosen}`, sub, subArgs);
}

export async function main(argv: string[]): Promise<void> {
  try {
    process.exitCode = await dispatch(argv);
  } catch (error) {
    if (process.env.STINT_DEBUG) console.error(error);
    const { message, hint, exitCode } = explain(error);
    // A message may quote an argument, and that may be a secret in the wrong place.
    const { maskPatterns } = await import('../system/redact.ts');
    tell(`${paint.red('stint:')} ${maskPatterns(message)}${hint ? `\n${hint}` : ''}`);
    process.exitCode = exitCode;
  }
}
