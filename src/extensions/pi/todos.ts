// The session's todo list: its tools, its widget, and the copy that the desk keeps.
import { clip, printable } from '../../model/text.ts';
import { type Todo, todoKey } from '../../model/todo.ts';
import type { Pi, PiContext, Unwrapped } from './api.ts';
import type { Link } from './link.ts';
import { branchTodos, STATE_ENTRY, withStored } from './todo-state.ts';
import { readTool, writeTool } from './todo-tools.ts';
import { widgetLines } from './widget.ts';

const GUIDANCE = `Keep a todo list with todowrite whenever the work has three or more steps.
- Write the list before you begin. Each item names where, what, and how you will know that it worked.
- Every call replaces the list, so send all of it. todoread gives the current one.
- Have one item in_progress at a time, and mark it completed as soon as it is, not at the end.
- Add steps as you find them. Mark one that is no longer needed as cancelled instead of leaving it out.
- Do not end your turn with items open unless you need the user; then ask your question.`;

export class Todos {
  /** False when pi-todotools is installed too. Its tools, widget and continuation then stay its own. */
  ours = true;
  /** The branch's list as JSON: as last sent to the desk, and as the desk last confirmed it. */
  private sent: string | undefined = '[]';
  private confirmed = '[]';

  constructor(
    private readonly pi: Pi,
    private readonly link: Link,
    private readonly unwrapped: Unwrapped,
  ) {}

  /** Until the desk has confirmed the branch's list, its copy is the older one. */
  private withDesk(own: Todo[], json = JSON.stringify(own)): Todo[] {
    return json === this.confirmed ? withStored(own, this.link.standing?.todos ?? []) : own;
  }

  list(ctx: PiContext): Todo[] {
    return this.withDesk(branchTodos(ctx.sessionManager.getBranch()));
  }

  isOnDesk(ctx: PiContext): boolean {
    const stored = new Set(this.link.standing?.todos.map(({ content }) => todoKey(content)));
    return branchTodos(ctx.sessionManager.getBranch()).some(({ content }) => stored.has(todoKey(content)));
  }

  /** For a session that is taken up again: the desk has had its list, and may know better by now. */
  resume(ctx: PiContext): void {
    this.sent = this.confirmed = JSON.stringify(branchTodos(ctx.sessionManager.getBranch()));
  }

  /** Brings the branch, the desk and the widget into step, without making the agent wait. */
  sync(ctx: PiContext): void {
    const own = branchTodos(ctx.sessionManager.getBranch());
    const json = JSON.stringify(own);
    if (this.link.standing && json !== this.sent) {
      this.sent = json;
      void this.link.send(ctx, { type: 'todos', todos: own }, ({ standing }) => {
        if (standing) {
          this.confirmed = json;
          this.sync(ctx);
        } else this.sent = undefined;
      });
    }
    const current = this.withDesk(own, json);
    // What was ticked elsewhere goes on the branch too, or a later fork or move in the tree would undo it.
    if (this.ours && own.some(({ status }, i) => status !== current[i]?.status)) {
      this.pi.appendEntry(STATE_ENTRY, { todos: current.slice(0, own.length) });
      this.resume(ctx);
    }
    if (ctx.hasUI) this.draw(ctx, current);
  }

  private draw(ctx: PiContext, todos: Todo[]): void {
    const lines = widgetLines(todos);
    const widget = lines && ctx.mode === 'tui' ? () => this.unwrapped(lines.map((line) => ` ${line}`)) : lines;
    const title = this.link.standing?.title;
    if (this.ours) ctx.ui.setWidget('todo-sidebar', widget);
    ctx.ui.setStatus('stint', title && `stint: ${printable(clip(title, 60))}`);
  }

  guide(sections: Record<string, string>): void {
    if (this.ours && this.pi.getActiveTools().includes('todowrite')) sections.todos = GUIDANCE;
  }

  /** Call it once the session has started: a name that two extensions register while loading stops pi. */
  register(): void {
    this.ours = !this.pi.getAllTools().some(({ name }) => ['todowrite', 'todoread', 'todo'].includes(name));
    if (!this.ours) return;
    this.pi.registerTool(writeTool(this.unwrapped, (state) => this.pi.appendEntry(STATE_ENTRY, state)));
    this.pi.registerTool(readTool(this.unwrapped, (ctx) => this.link.caughtUp().then(() => this.list(ctx))));
  }
}
