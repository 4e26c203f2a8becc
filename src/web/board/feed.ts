// One project's cards, kept current. Most changes cost reading one folder, however many tasks there are.
import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import type { Project } from '../../desk/desk.ts';
import { quietStat } from '../../desk/index/refresh.ts';
import { listFolder } from '../../desk/task-folder.ts';
import { ProjectWatch } from '../../desk/watch.ts';
import { messageOf } from '../../model/errors.ts';
import { isClosed, type Problem, type Task } from '../../model/task.ts';
import { fold } from '../../model/text.ts';
import { cardKey, listCards, readCard } from './cards.ts';
import type { Card, Changes } from './protocol.ts';

/** One write is several events. */
const SETTLE_MS = 10;
/** Past this many folders, a listing costs less than reading each. */
const MANY = 100;

export class Feed {
  readonly listeners = new Set<(changes: Changes) => void>();
  private readonly watch: ProjectWatch;
  /** By the task's folder. */
  private cards = new Map<string, Card>();
  private problems: Problem[] = [];
  private readonly touched = new Set<string>();
  private needsListing = false;
  private timer?: NodeJS.Timeout;
  private isAdding = false;
  private nextSweep = 0;

  constructor(readonly project: Project) {
    this.watch = new ProjectWatch(project, (kind, path) => {
      // A folder that took the place of another may hold other subtasks.
      if (kind === 'entry' && this.cards.has(path) && quietStat(path)) this.note();
      this.note(path);
    });
    this.list();
  }

  /** All the cards as they are now, for a page that has none. */
  whole(): Changes {
    if (this.timer) this.flush();
    return this.changes([...this.cards.values()], [], []);
  }

  /** A task's sessions and attachments are watched only once a page has shown them. */
  follow({ dir }: Task): void {
    for (const name of ['', 'sessions', 'files']) this.watch.add(join(dir, name));
  }

  /** Finds what no watcher reported, as on a network drive. Call it often: it takes only a small share of the time. */
  sweep(): void {
    if (Date.now() > this.nextSweep) this.note();
  }

  /** Something changed in a task's folder, or with none given, anywhere. */
  note(dir?: string): void {
    if (dir) this.touched.add(dir);
    else this.needsListing = true;
    this.timer ??= setTimeout(() => this.flush(), SETTLE_MS);
  }

  private changes(cards: Card[], gone: string[], touched: string[]): Changes {
    return { project: this.project.name, cards, gone, touched, problems: this.problems };
  }

  private list(): void {
    const began = Date.now();
    this.watch.renew();
    ({ cards: this.cards, problems: this.problems } = listCards(this.project));
    const took = Date.now() - began;
    this.nextSweep = Date.now() + (this.watch.isPartial ? took * 4 : Math.min(30_000, 3000 + took * 50));
    if (!this.isAdding) void this.watchNewFolders();
  }

  /** False where the change reaches past this one card, as a problem, another id or a nested folder does. */
  private reread(dir: string): boolean {
    const old = this.cards.get(dir);
    if (dir === this.project.dir || old?.problems.length) return false;
    if (!quietStat(dir)?.isDirectory())
      return !old || (![...this.cards.keys()].some((other) => other.startsWith(`${dir}/`)) && this.cards.delete(dir));
    this.watch.add(dir);
    const card = readCard(this.project, dir);
    const id = fold(card.id);
    const isPlainlyNew = () =>
      listFolder(dir).folders.length === 0 && ![...this.cards.values()].some((other) => fold(other.id) === id);
    if (card.problems.length > 0 || (old ? card.id !== old.id : !isPlainlyNew())) return false;
    this.cards.set(dir, card);
    return true;
  }

  /** Thousands take a while, so it gives way to requests, and then looks for what changed before a watch began. */
  private async watchNewFolders(): Promise<void> {
    const unwatched = [...this.cards].filter(([dir]) => !this.watch.has(dir));
    if (unwatched.length === 0 || this.watch.isPartial) return;
    this.isAdding = true;
    unwatched.sort(([, a], [, b]) => Number(isClosed(a.status)) - Number(isClosed(b.status)));
    for (const [at, [dir]] of unwatched.entries()) {
      if (at % MANY === 0) await breathe();
      this.watch.add(dir);
    }
    this.isAdding = false;
    const watched = unwatched.filter(([dir]) => this.watch.has(dir));
    if (watched.length > MANY) this.note();
    else for (const [dir] of watched) this.note(dir);
    if (watched.length > 0) await this.watchNewFolders();
  }

  private flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const touched = [...this.touched];
    const [before, problems] = [new Map(this.cards), this.problems];
    try {
      if (this.needsListing || touched.length > MANY || !touched.every((dir) => this.reread(dir))) this.list();
      this.needsListing = false;
      this.touched.clear();
    } catch (error) {
      // The next sweep tries again.
      this.problems = [{ kind: 'unreadable', file: this.project.dir, message: `cannot be read: ${messageOf(error)}` }];
      this.nextSweep = Date.now() + 1000;
    }
    const differs = (a: unknown, b: unknown) => a !== b && JSON.stringify(a) !== JSON.stringify(b);
    const cards = [...this.cards].filter(([dir, card]) => differs(card, before.get(dir))).map(([, card]) => card);
    const gone = [...before].filter(([dir]) => !this.cards.has(dir)).map(([, card]) => card.dir);
    if (cards.length + gone.length + touched.length === 0 && !differs(problems, this.problems)) return;
    const changes = this.changes(
      cards,
      gone,
      touched.map((dir) => cardKey(this.project, dir)),
    );
    for (const listener of this.listeners) listener(changes);
  }
}

const feeds = new Map<string, Feed>();

/** A project's feed, which lasts as long as the process. */
export function feedOf(project: Project): Feed {
  const feed = feeds.get(project.dir) ?? new Feed(project);
  feeds.set(project.dir, feed);
  return feed;
}
