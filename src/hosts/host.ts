// What stint needs from an agent program. A host is one folder whose index.ts exports a `Host` as its default.
import type { HostEvent, Reply, ToolRun, TranscriptEntry } from '../model/events.ts';
import type { HostName } from '../model/setting-keys.ts';
import type { Env, Machine } from '../system/machine.ts';

/** Arguments for the host's command, and variables to add to its environment (`undefined` removes one). */
export interface Launch {
  args: string[];
  env?: Env;
  /** What the person should hear before it starts. */
  notice?: string;
}

export interface LaunchRequest {
  machine: Machine;
  /** The folder that it will run in. */
  cwd: string;
  /** The id of the session to resume. */
  resume?: string;
  model?: string;
  /** The user's own arguments for the host. */
  extraArgs: string[];
}

export interface UnattendedRequest extends LaunchRequest {
  /** Beginnings of shell commands that it may run, besides editing `cwd`, committing there and keeping records. */
  allowedCommands: string[];
  /** Only ever the user's explicit choice. */
  skipPermissions: boolean;
  /** US dollars, where the host can enforce it. */
  maxCost?: number;
  /** The checkout around `cwd`: its own git folder, the shared one, and the top of the main checkout. */
  repo?: { gitDir: string; commonDir: string; main: string };
}

/** One line of an unattended run's output, as the fleet sees it. */
export type RunEvent =
  | { type: 'session'; id: string }
  | { type: 'text'; text: string }
  | { type: 'tool-start'; name: string; detail: string }
  | { type: 'tool-end' }
  /** US dollars so far, from a host that says so as it goes. */
  | { type: 'cost'; cost: number }
  | {
      type: 'result';
      outcome: 'ok' | 'rate-limit' | 'login' | 'billing' | 'limit' | 'error';
      message: string;
      /** US dollars, for the whole session so far. */
      cost?: number;
      /** Tool calls that the host refused. */
      denied?: string[];
    };

/** A host's saved conversations. A `transcript` is a path, or whatever else the host needs to find one again. */
export interface Transcripts {
  list(machine: Machine): { id: string; transcript: string }[];
  find(machine: Machine, id: string): string | undefined;
  /** Those of the subagents that a session started, for a host that keeps them apart. */
  ofSubagents?(transcript: string): string[];
  /** Its length, in the unit of `read`'s offsets. 0 when it is gone. */
  size(transcript: string): number;
  /** Streams entries from an offset, each with the offset after it. */
  read(transcript: string, offset: number): Iterable<[entry: TranscriptEntry | undefined, next: number]>;
  /** Whether the entry that ended at an offset, at that time, was taken back. From a host that reuses its place. */
  wasUndone?(transcript: string, offset: number, at: number): boolean;
  /** From a host whose shell leaves no traces of git. Nothing when the transcript has no record since that time. */
  toolRuns?(transcript: string, since: number): ToolRun[] | undefined;
  /** The plan that the agent last proposed, from a host that may carry it into a new conversation. */
  lastPlan?(transcript: string): string;
}

export interface SetupRequest {
  machine: Machine;
  /** A checkout, to use its own settings instead of the user's. */
  repository?: string;
  hooks: boolean;
}

/** One line of `doctor`. */
export interface Finding {
  level: 'ok' | 'note' | 'fault';
  text: string;
  /** What the user can do about it. */
  hint?: string;
  /** What `doctor --fix` does about it. */
  fix?: () => void | Promise<void>;
}

/** One call of `stint hook <host> [arguments]`. */
export interface HookCall {
  machine: Machine;
  payload: unknown;
  args: string[];
}

export interface Host {
  name: HostName;
  /** The name that its makers use. */
  label: string;
  installHint: string;

  /** Nothing for what stint has no use for. */
  translate(call: HookCall): HostEvent | undefined;
  /** The hook's standard output. */
  answer(call: HookCall, reply: Reply): string;
  /** Whether a reply's `shellEnv` reaches the agent's shell, given the hook's environment. */
  exportsShellEnv?(env: Env): boolean;
  /** Whether stint draws its todo list, so that every reply needs `standing`. */
  showsTodos?: true;
  /** Whether it may drop the answer to `start`, and shows a compaction only in its transcript. */
  briefsLate?: true;

  /** For a person at a terminal. It works with no `setup`, and with it no hook fires twice. */
  launch(request: LaunchRequest): Launch;
  /**
   * For the fleet. The prompt goes to standard input, and `reader` makes a parser for one run's lines of output.
   * `launch` throws when the host first needs something that only the user can give.
   */
  unattended: { launch(request: UnattendedRequest): Launch; reader(): (line: string) => RunEvent[] };
  /** One answer from a small model, with no tool, no hook and no session left behind. The text goes to standard input. */
  ask?(instructions: string, machine: Machine): Launch;
  transcripts: Transcripts;

  /** Where its skills go: the user's folder, or a checkout's. */
  skillsDir(machine: Machine, repository?: string): string;
  /** Both say what they changed, a line each, and change nothing the second time. */
  setup(request: SetupRequest): string[];
  uninstall(machine: Machine, repository?: string): string[];
  inspect(machine: Machine, repository?: string): Finding[];
  /** For a host that shows a command's output under its prompt. `add` and `remove` say what they changed. */
  statusLine?: {
    isFree(machine: Machine): boolean;
    add(machine: Machine): string;
    remove(machine: Machine): string | undefined;
  };
  /** A session start as the host would send it, for `doctor` to run through the installed hook. */
  sampleStart(id: string, cwd: string): unknown;
}
