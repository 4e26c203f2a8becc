import type { SessionKey } from './session.ts';
import type { Todo, TodoStatus } from './todo.ts';

/** What every event says about its session. */
export interface EventSource extends SessionKey {
  cwd: string;
  transcript?: string;
  /** The host's process, which ties a new conversation to the one that it cleared or forked. */
  pid?: number;
  /** Whether a person is known to attend. */
  attended: boolean;
  /** The host's id for the user's latest input. */
  turn?: string;
}

const CAUSES = ['startup', 'resume', 'fork', 'clear', 'compact'] as const;

/** Hosts use the same words for why a session starts. */
export const startEvent = (cause: unknown): EventDetail => ({
  type: 'start',
  cause: CAUSES.find((known) => known === cause) ?? 'startup',
});

/** The one small set that every host's events are turned into. */
export type EventDetail =
  | { type: 'start'; cause: (typeof CAUSES)[number] }
  /** `own` is its transcript, from a host whose `Transcripts` cannot find that. */
  | { type: 'subagent'; own?: string }
  /** `fromUser` is false for the host's own prompts: continuations and task notifications. */
  | {
      type: 'prompt';
      text: string;
      fromUser: boolean;
      approvedPlan?: string;
      /** The last prompt once more, now that the host has found which skill its command means. */
      resolved?: boolean;
    }
  | { type: 'plan'; text: string; state: 'proposed' | 'approved'; file?: string }
  /** The whole list, as the host's own todo tool now holds it. */
  | { type: 'todos'; todos: Todo[] }
  /** One item, from a tool that changes them one at a time. `key` is the host's name for it. */
  | { type: 'todo'; key: string; created?: boolean; content?: string; status?: TodoStatus | 'deleted' }
  /** A tool call ended, after `took` milliseconds. It arrives in the background, so the agent never waits for it. */
  | { type: 'tool'; edited: string[]; command?: string; took?: number }
  /** The host is about to ask the user whether this shell command may run. */
  | { type: 'permission'; command: string }
  /** One of stint's MCP tools is about to be called, by a host whose calls do not name their session. */
  | { type: 'own-tool' }
  | { type: 'compact' }
  | {
      type: 'stop';
      reply: string;
      ending: 'clean' | 'error' | 'interrupted';
      planning?: boolean;
      waiting?: boolean;
      /** The host ends the run whatever it is told. */
      final?: boolean;
      /** The user told the host that open todos are no reason to go on. */
      ignoreTodos?: boolean;
    }
  | { type: 'end'; cleared?: boolean };

export type HostEvent = EventSource & EventDetail;
export type EventOf<T extends EventDetail['type']> = Extract<HostEvent, { type: T }>;

/** stint's answer, which each host puts in its own format. */
export interface Reply {
  /** Text for the model. In answer to `stop`, it makes the agent go on. */
  context?: string;
  /** Text for the person alone. */
  notice?: string;
  /** A name for the session. */
  title?: string;
  /** In answer to `permission`: run it without asking. */
  allow?: boolean;
  /** Variables for the agent's shell. An empty value switches one off. */
  shellEnv?: Record<string, string>;
  /** For a host that `showsTodos`: the title of the session's task, and its todos as the desk has them. */
  standing?: { title?: string; todos: Todo[] };
  /** In place of `standing`, where stint is not used: the `guard` setting. */
  guard?: string;
}

/** One record of a host's transcript, reduced to what stint keeps. */
export interface TranscriptEntry {
  at?: number;
  cwd?: string;
  /** The branch that was checked out, where the host notes it. */
  branch?: string;
  /** Something that the user typed or the agent said. */
  said?: { role: 'user' | 'assistant'; text: string };
  /** Entries with the same `id` repeat one count. */
  usage?: { id: string; input: number; output: number };
  /** The session's running total, in US dollars. */
  totalCost?: number;
  /** The tokens that `totalCost` paid for. */
  totalTokens?: number;
  /** What this entry alone cost, for hosts that keep no total. */
  cost?: number;
  /** Files that a tool changed. */
  edited?: string[];
  approvedPlan?: string;
  /** Here the host replaced the conversation with a summary. Only from hosts that send no event for it. */
  compacted?: boolean;
}

/** A time in which a tool call was under way that can run programs. One that has not ended lasts for ever. */
export interface ToolRun {
  from: number;
  to: number;
  /** Of a call to the shell. */
  command?: string;
}
