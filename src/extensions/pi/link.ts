// One session's line to stint.
import { setImmediate as breathe } from 'node:timers/promises';
import type { EventDetail, Reply } from '../../model/events.ts';
import type { PiContext } from './api.ts';
import { runStint, startFault } from './stint-process.ts';

const HOOK_TIMEOUT_MS = 30_000;

export class Link {
  /** As of the last answer. Nothing where stint is not used. */
  standing: Reply['standing'];
  /** pi throws at any use of a session's context once the session is over. */
  closed = false;
  /** What to tell the user, once stint has failed to start. It is not tried again in this session. */
  fault?: string;
  private last: Promise<unknown> = Promise.resolve();
  /** As at launch: the agent's shell gets other variables. */
  private readonly env = { ...process.env };

  /** `root` is the package's folder. */
  constructor(readonly root: string) {}

  /** Events arrive in the order sent, whether or not the sender waits. One that fails has an empty reply. */
  send(ctx: PiContext, detail: EventDetail, then?: (reply: Reply) => void): Promise<Reply> {
    const { cwd, hasUI: attended, sessionManager: session } = ctx;
    const source = { id: session.getSessionId(), transcript: session.getSessionFile(), cwd, attended };
    const input = JSON.stringify({ ...detail, ...source, pid: process.pid, at: Date.now() });
    const reply = this.last
      .then(async (): Promise<Reply> => {
        const answer = this.fault ? {} : await this.ask(cwd, input);
        if (this.fault && answer.notice && !attended) console.error(answer.notice);
        if (this.closed) return answer;
        this.standing = answer.standing ?? this.standing;
        Object.assign(process.env, answer.shellEnv);
        if (answer.notice) ctx.ui.notify(answer.notice, this.fault ? 'warning' : 'info');
        then?.(answer);
        return answer;
      })
      .catch(() => ({}));
    this.last = reply;
    return reply;
  }

  private async ask(cwd: string, input: string): Promise<Reply> {
    // Starting a process holds up pi for some milliseconds, so the tool call that led here ends first.
    await breathe();
    const ended = await runStint(this.root, ['hook', 'pi'], { cwd, env: this.env, input, timeout: HOOK_TIMEOUT_MS });
    this.fault = startFault(ended);
    return this.fault ? { notice: this.fault } : JSON.parse(ended.stdout || '{}');
  }

  /** Resolves when stint has heard all that was sent. */
  async caughtUp(): Promise<void> {
    await this.last;
  }
}
