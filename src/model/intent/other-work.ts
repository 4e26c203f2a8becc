// The orders that start work other than a change to code.

import { has, starts } from '../phrases.ts';
import { objectOf } from './objects.ts';
import { type Action, verbOf } from './verbs.ts';

const REVIEW = starts(`review(?! comments), code review, audit, critique, look over, proofread, do a (?:code )?review,
  (?:check|take a look at|look at) (?:my|the|this) (?:pr|pull request|diff|changes)`);
const DEVOPS = starts(`deploy, redeploy, release(?! notes), publish, roll ?back, roll out, provision, dockeri[sz]e,
  containeri[sz]e, cut a (?:new )?release`);
const REPORTS =
  /^\S+(?:$| (?:is|isn't|was|has|does|doesn't|did|didn't|fail|succe|work|look|seem|still|complete|finished))/;
const INFRASTRUCTURE = has(
  'ci, github actions?, docker\\w*, kubernetes, k8s, helm, terraform, nginx, deployment, staging',
);
const OPS = starts(`notify, announce, ping, (?:tell|message|let) the team,
  (?:post|send|tell|message|share|comment)\\b.* (?:on|in|to|via|an?) (?:the )?(?:discord|slack|jira|linear),
  (?:file|open|create|add|update|move|close|assign|transition|mark) (?:(?!to |for |in |on )\\S+ ){0,4}(?:ticket|issue)(?= (?:to|for|in|on|as|with|about)\\b|$)`);

export type OtherWork = 'devops' | 'review' | 'ops';

export function otherWorkBy({ text, strength }: Action): OtherWork | undefined {
  if (strength) return undefined;
  if (REVIEW.test(text)) return 'review';
  if (OPS.test(text)) return 'ops';
  if (DEVOPS.test(text) && !REPORTS.test(text)) return 'devops';
  const verb = verbOf(text);
  const builds = (verb && verb.kind !== 'bugfix' && verb.strength !== 'loose') || /^(?:configure|set ?up) /.test(text);
  return builds && INFRASTRUCTURE.test(objectOf(text)) ? 'devops' : undefined;
}
