import { useState } from 'preact/hooks';
import type { TaskDiff } from '../../../../actions/git/task-diff.ts';
import { sum } from '../../../../model/amounts.ts';
import { listed, plural } from '../../../../model/text.ts';
import { Alert } from '../notices.tsx';
import { Empty, Section, useWindow, When } from '../parts.tsx';
import { useResult } from '../use-result.ts';
import { Counts, FileView } from './diff.tsx';
import type { Editing } from './editing.ts';

/** The server watches the branch's checkout. This finds what happens elsewhere, such as a fetch. */
const REREAD_MS = 5000;

function DiffView({ diff: { title, files, untracked } }: { diff: TaskDiff }) {
  const [shown, more] = useWindow(files, 10);
  return (
    <Section
      title={title}
      note={plural(files.length, 'file')}
      tools={<Counts added={sum(files.map(({ added }) => added))} removed={sum(files.map(({ removed }) => removed))} />}
    >
      {untracked.length > 0 && <p class="muted">Not yet added to git: {listed(untracked)}</p>}
      {shown.map((file) => (
        <FileView key={file.path} file={file} />
      ))}
      {more}
    </Section>
  );
}

export function Changes({ details: { task, commits }, version }: Editing & { version: string }) {
  const [picked, pick] = useState<string>();
  const hasBranch = task.branches.length > 0;
  const commit = picked ?? (hasBranch ? undefined : commits.at(-1)?.sha);
  const timing = commit ? { version: commit, every: 60_000 } : { version, every: REREAD_MS };
  const { data, error } = useResult('diff', task.project, { id: task.id, commit }, timing);
  const [shown, more] = useWindow(commits.toReversed(), 30);
  return (
    <>
      {commits.length > 0 && (
        <div class="sheet card">
          <Section title="Commits">
            <div class="commits">
              {hasBranch && (
                <button type="button" aria-pressed={!commit} onClick={() => pick(undefined)}>
                  <span>The whole branch</span>
                </button>
              )}
              {shown.map(({ sha, subject, at }) => (
                <button key={sha} type="button" aria-pressed={sha === commit} onClick={() => pick(sha)}>
                  <code>{sha.slice(0, 7)}</code>
                  <span class="subject">{subject}</span>
                  <When at={at} />
                </button>
              ))}
              {more}
            </div>
          </Section>
        </div>
      )}
      {error && <Alert failure={error} />}
      {data && <DiffView key={commit} diff={data} />}
      {data === null && (
        <div class="card">
          <Empty icon="branch" title={hasBranch ? 'Its branch is not in this clone' : 'It has no branch yet'}>
            <p>
              <code>stint worktree {task.id}</code> makes one. Its changes then show here.
            </p>
          </Empty>
        </div>
      )}
    </>
  );
}
