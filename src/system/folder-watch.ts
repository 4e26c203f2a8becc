// Hears of changes in folders as they happen. It never keeps the process alive.
import { type FSWatcher, watch } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../model/errors.ts';
import { isInside } from './machine.ts';

/** macOS watches a tree at no cost. Elsewhere Node's `recursive` watches each file, so folders are added one by one. */
const WHOLE_TREE = process.platform === 'darwin';

export class FolderWatch {
  /** Whether the system refused to watch some folder, so that changes there go unheard. */
  isPartial = false;
  private readonly watchers = new Map<string, FSWatcher>();

  constructor(private readonly onChange: (path: string) => void) {}

  has(dir: string): boolean {
    return WHOLE_TREE ? [...this.watchers.keys()].some((top) => isInside(dir, top)) : this.watchers.has(dir);
  }

  /** Add a tree's top before the folders in it. */
  add(dir: string): void {
    if (this.has(dir)) return;
    try {
      const watcher = watch(dir, { recursive: WHOLE_TREE }, (_, name) => this.heard(join(dir, name ?? '')));
      this.watchers.set(dir, watcher.on('error', () => this.drop(dir)).unref());
    } catch (error) {
      if (codeOf(error) === 'ENOSPC' || codeOf(error) === 'EMFILE') this.isPartial = true;
    }
  }

  /** Stops watching a folder and those in it, or with none given, all. */
  drop(top = ''): void {
    for (const [dir, watcher] of this.watchers) {
      if (!isInside(dir, top)) continue;
      watcher.close();
      this.watchers.delete(dir);
    }
  }

  private heard(path: string): void {
    // A watcher follows its folder, not the name, which another folder may have by now.
    if (!WHOLE_TREE && this.watchers.has(path)) this.drop(path);
    this.onChange(path);
  }
}
