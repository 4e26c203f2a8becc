// Which task in the desk a source's task already is. Tools reuse ids, and two sources may share them, so the
// `imported` field also holds fingerprints of where the task came from and of its title there.
import { groupBy } from '../model/groups.ts';
import type { Task } from '../model/task.ts';
import { newId } from '../model/task-id.ts';
import { fingerprint, fold, oneLine } from '../model/text.ts';
import type { SourceTask } from './source.ts';
import { momentOf, prose } from './values.ts';

export interface Identity {
  id: string;
  /** The value of its `imported` field. */
  mark: string;
  /** The task, where the desk has it already. */
  known?: Task;
}

function markOf({ extra }: Task): { name?: string; place?: string; title?: string } {
  const [, name, place, title] = /^(.*)#(\w+)\.(\w+)$/s.exec(prose(extra.imported)) ?? [];
  return { name, place, title };
}

const titleOf = ({ fields }: SourceTask): string => fold(oneLine(prose(fields.title)));

/** What a source's task and the desk's have to share, the surest first. */
const LIKENESSES = [
  (title?: string, created?: string) => `${title} ${created}`,
  (title?: string) => title,
  (_?: string, created?: string) => created,
];

/**
 * The name of the project that each task was brought to from this very source. Another may have had its path, so the
 * title or the date must agree too. Twins that went to several projects cannot be told apart, and have none.
 */
export function projectsBroughtTo(
  tool: string,
  path: string,
  sources: SourceTask[],
  present: Task[],
): Map<SourceTask, string | undefined> {
  const place = fingerprint(path);
  const unclaimed = new Set(present.filter((task) => markOf(task).place === place));
  const unplaced = new Set(sources);
  const byKey = groupBy(sources, ({ key }) => key);
  const homes = new Map<SourceTask, string | undefined>();
  for (const likeness of LIKENESSES) {
    const brought = groupBy(unclaimed, (task) => `${markOf(task).name} ${likeness(markOf(task).title, task.created)}`);
    const signOf = (source: SourceTask) =>
      `${tool}:${source.key} ${likeness(fingerprint(titleOf(source)), momentOf(source.fields.created))}`;
    for (const [sign, twins] of unclaimed.size > 0 ? groupBy(unplaced, signOf) : []) {
      const tasks = brought.get(sign) ?? [];
      const [project, other] = new Set(tasks.map((task) => task.project));
      if (!project) continue;
      for (const task of tasks) unclaimed.delete(task);
      for (const source of twins) {
        unplaced.delete(source);
        homes.set(source, other && byKey.get(source.key)?.length !== 1 ? undefined : project);
      }
    }
  }
  return homes;
}

/** The same numbers for the same seed, so that a second run or a second machine gives a task the same id. */
function randomFrom(seed: string): () => number {
  let draws = 0;
  return () => (Number.parseInt(fingerprint(fingerprint(`${draws++} ${seed}`)), 36) % 1_000_003) / 1_000_003;
}

export class Identities {
  private readonly byName: Map<string | undefined, Task[]>;
  private readonly taken = new Set<string>();
  private readonly claimed = new Set<Task>();
  private readonly place: string;

  /** `present` are the project's tasks, deleted ones too. */
  constructor(
    private readonly tool: string,
    path: string,
    present: Task[],
  ) {
    this.place = fingerprint(path);
    this.byName = groupBy(present, (task) => markOf(task).name);
    for (const { id } of present) this.taken.add(id).add(id.slice(-4));
  }

  private namesakes(key: string): Task[] {
    return this.byName.get(`${this.tool}:${key}`) ?? [];
  }

  /** A task that an earlier import of this source brought. */
  earlier(key: string): string | undefined {
    return this.namesakes(key).find((task) => markOf(task).place === this.place)?.id;
  }

  private match(source: SourceTask, sameTitle: boolean): Task | undefined {
    const created = momentOf(source.fields.created);
    return this.namesakes(source.key).find((task) => {
      const { place, title } = markOf(task);
      if (this.claimed.has(task) || sameTitle !== (title === fingerprint(titleOf(source)))) return false;
      const signs = Number(sameTitle) + Number(place === this.place);
      if (!created) return signs > 0;
      // A time to the second is proof, and a day or a minute only a sign.
      return created === task.created ? signs > 0 || !created.endsWith(':00Z') : signs === 2;
    });
  }

  private fresh(source: SourceTask): Identity {
    const { key, fields } = source;
    const title = titleOf(source);
    const random = randomFrom(`${this.tool} ${key} ${title} ${momentOf(fields.created)}`);
    let id = newId(title || key, random);
    // The four characters should name one task, for as long as there are enough of them.
    for (let tries = 0; this.taken.has(id) || (tries < 5 && this.taken.has(id.slice(-4))); tries++)
      id = newId(title || key, random);
    this.taken.add(id).add(id.slice(-4));
    return { id, mark: `${this.tool}:${key}#${this.place}.${fingerprint(title)}` };
  }

  of(tasks: SourceTask[]): Map<SourceTask, Identity> {
    const found = new Map<SourceTask, Identity>();
    for (const sameTitle of [true, false]) {
      for (const source of tasks) {
        const task = found.has(source) ? undefined : this.match(source, sameTitle);
        if (!task) continue;
        this.claimed.add(task);
        found.set(source, { id: task.id, mark: prose(task.extra.imported), known: task });
      }
    }
    return new Map(tasks.map((source) => [source, found.get(source) ?? this.fresh(source)]));
  }
}
