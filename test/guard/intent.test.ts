import fc from 'fast-check';
import { expect, test } from 'vitest';
import { classifyIntent, isCodeIntent } from '../../src/model/intent.ts';

const LOG = '2027-01-04 10:00:01 fix applied\nError: build failed. Fix the errors above.\n    at build (build.js:3)\n';

const PROMPTS = {
  feature: [
    'add a dark mode toggle',
    'Could you please implement pagination for the orders page?',
    "I'd like to support CSV export",
    'we need a retry button on the upload form',
    'Build a settings page',
    'ok, now write tests for the parser',
    'The export should include the order date.',
    'consider using a spinner while it loads',
    'add a commit hook that runs the linter',
    'add a button to the issue list',
    'Add a --verbose flag. Don’t push.',
    'Make the header sticky',
    'the footer should mention the version',
    'I do want this page to behave like the list',
    'please handle:\n\nEmpty carts are not counted (medium)',
    'Implement the following plan:',
    'use a map instead of the array',
    'can we show the price on the card?',
    'add a test for the importer. Is there a fixture already?',
    'Is the list paged? If not, please make it load in pages.',
    'I want the sidebar to be narrower',
    'Here is what I need:\n1. Add a login form\n2. Store the session',
    '"Add a search box to the header"',
    '> add a search box to the header',
    'what I want you to do is add a logout button',
    'that looks odd..add a border to the card',
    'Morning.\nThe demo went well.\nAdd a print button to the invoice.\nThe client asked for it.\nThanks.',
    'display the total in the app',
    '/tmp/shots/cart.png make this button wider',
    'on small screens the menu should fold away',
    "why don't you add a spinner here",
    'you forgot to hide the price',
    'we need to be able to sort the orders',
    'please allow printing the summary',
    'I need a page for returns',
    'follow the old naming and add a discount field',
    'add a health route + update the readme',
    'add a github integration',
    'add caching',
    'make the sidebar wider on desktop',
    'id like the dates in bold',
    'the form needs a reset button',
    '[Pasted text #1 +12 lines] add this to the parser',
    'Make the phone field optional. Do not modify code in other files.',
    'Hide the price for guests. Does that make sense? Please add a test too.',
    'also show the running time on the results page',
    'apply the same to the other cards',
    'the button is too low. should be closer to the title',
    "it's important that the modal stays centered",
    "don't swallow the exception in the loader",
    'the tabs should not be clickable for now',
    'why is the border so thick?\n\nmake it a thin grey border',
  ],
  bugfix: [
    'fix the build',
    'can you fix the crash',
    'FIX THE LOGIN BUG',
    'fix the issue with the date picker',
    'The cart total is wrong when a coupon expires, please fix it',
    'debug the failing checkout test',
    'please address the review comments',
    'dev@box:~/shop$ npm start\nCannot find the module\n\nplease fix the import',
    'this needs to be fixed before the release',
    'yes, and fix the date picker',
    'fix the crash, then make a plan for the release',
    'stop the form from submitting twice',
    'open a PR that fixes the date picker',
    "fix the linter error, and don't write any replies for me",
    'Why does login fail? Please fix the cause.',
    'review the parser and fix the bugs you find',
    `${LOG}\nfix this`,
    `${LOG.repeat(9000)}\nplease fix the import`,
  ],
  refactor: [
    'refactor the payment module',
    "let's extract the validation into its own function",
    'rename `getUser` to `findUser` everywhere',
    'clean up the duplicated code in the handlers',
    'can we simplify this function?',
    'try re-arranging the settings page',
    'The lock is held during the call. Consider copying the list first.',
    'in that case we need to rename the helper',
    "great, let's entirely drop the old parser",
    'migrate to typescript',
    'convert to async',
    'the old helper can also be removed',
    'start an agent to remove the dead code',
    'that worked, so we can just remove the wrapper',
    'the column will have to be renamed',
    'could we somehow simplify the parser?',
  ],
  devops: [
    'deploy to staging',
    'set up a GitHub Actions workflow for the tests',
    'roll back the last release',
    'configure nginx',
  ],
  review: ['review this pull request', 'can you audit the auth code for injection?', 'please review my changes'],
  ops: [
    'notify the team on discord',
    'post the result in slack',
    'move the jira ticket to done',
    'file an issue for that',
  ],
  none: [
    '',
    'yes',
    'ok, go ahead',
    'fix it',
    'yes please, implement that',
    'thanks, that works',
    'why does the build fail?',
    'how do I fix a detached HEAD?',
    'should we refactor this and add tests?',
    'what would happen if we remove the cache, and add an index?',
    'explain how to add a route',
    'I tried to fix the build and add a test, but gave up',
    'build failed',
    "we need to fix the date picker, but don't change anything in the code",
    'the heading on the cards is not aligned when they are selected',
    'the page shows a blank screen instead of the list',
    'add a column to the spreadsheet',
    'remove the old exports from my desktop',
    'can we add an image button? Come back with the best approach',
    'change nothing, I only want the cause',
    'show me the diff',
    'write a summary of the changes',
    'create a branch and commit',
    'update the README',
    'make sure it is running',
    'use the browser tool',
    'can you use the profiler and look for slow spots',
    'show the last three runs',
    'validate the numbers against the invoice',
    'nightly jobs open every archive, then move the old ones away',
    'Replace the queue with a table. Would that be slower?',
    'Is the cache shared? The second worker should reuse the entry.',
    'From the meeting\nPresent: everyone\nAdd a search box\nNext one on Monday\nsummarise these notes',
    'use the log to find out who did it',
    'write down where we are',
    'the tests should pass now',
    'the summary should mention the version',
    'I want to drop the cache. Why is it there? What reads it?',
    'I get this, dev@box:~/shop$ npm start\nUpdate the lockfile and retry\nRemove node_modules',
    'Commands:\n  add      Add a package\n  remove   Remove a package',
    'resolve the open threads',
    'update the github comment',
    'should be fine now',
    "we don't need to change the tooltip",
    'please take a screenshot of the navbar dropdown',
    'count the buttons in the sidebar please',
    'the button should be blue. is that correct?',
    'can we simplify the router, lets discuss it',
    'the branch has merge conflicts again, please fix them',
    'if we cache it do we need a migration',
    'use run.sh to start the thing',
    'MODE=add cache\nexport NEXT=remove handler',
    'I want to split the router, give me some options',
    'write a spec for the importer',
    'the workers read the queue and update the cache',
    'maybe add an index. Is the table large?',
    'I want to refactor the router. What do you think?',
    "add caching? don't change anything yet",
    "check the importer. Don't fix anything, just validate that it runs",
    'Which one do you think is better?\n1. Add a flag\n2. Use a setting',
    'write a short text that explains the flag',
    'can you build it and see if it starts?',
    '/review fix the build',
    '!npm run build',
    LOG,
    'What does this mean? "fix the build, then build the fix"',
    'what is this?\n```\nfix the build\n```',
    'What does this output mean:\nFix the build\nAdd a feature\nRefactor the code',
    'Fix the build\nBuild the fix\n\nwho wrote these?',
    '> fix the build\n\nwho said so',
    'fix: handle empty carts\nbuild(deps): bump vite',
  ],
};

/** Each pair differs in one thing, which makes the first a change to code and the second none. */
const PAIRS = {
  'the last noun of the object': [
    ['write a plan parser', 'write a parser plan'],
    ['change the error message', 'change the commit message'],
    ['add a task priority field', 'add a follow-up task'],
    ['create a todo app', 'create a list of all the endpoints'],
  ],
  'where the object goes': [
    ['add a label to the form', 'add a label to the issue'],
    ['remove that from the sidebar', 'remove that from the commit'],
    ['update the version in setup.py', 'update the version in `NOTES.md`'],
  ],
  'what a weak verb is said of': [
    ['give the cards a subtle shadow', 'give me three options for the layout'],
    ['show a spinner while loading', 'show the test output'],
    ['use parseDate here', 'use GitHub here'],
    ['make sure the modal closes on escape', 'make sure the app still builds'],
    ['build a tetris clone', 'build the app and run it'],
    ['we should print the version', 'print the version'],
  ],
  'what the rest of the prompt is about': [
    ['too much padding, reduce it', 'too much, reduce it'],
    ['this function is far too long, break it up', 'this commit is far too long, break it up'],
  ],
  'a described result': [
    ['users should be able to pin a row', 'you should be able to pin a row'],
    ['I need a way to filter the orders', 'I need the url of the page'],
    ['the page should load in parts', 'the page should load now'],
    ['it would be nice if the chart had a legend', 'I want to know why the chart has a legend'],
    ['can I get a search box at the top', 'can I remove the search box'],
  ],
  'an order with no comma before it': [
    ['in the footer put a link', 'in the footer we put a link'],
    ['the icon is too big make it smaller', 'the icon is big and the margins make it smaller'],
    ['[Image #1] fix the alignment', '[Image #1] look at the alignment'],
    ['@src/app.tsx add a loading state', '@src/app.tsx explain the loading state'],
  ],
  'a question with no question mark': [
    ['can we remove the wrapper', 'how can we remove the wrapper'],
    ['we should remove the cache', 'wondering if we should remove the cache'],
    ['please fix the module', 'anything we should fix in the module'],
  ],
  'work that is only planned': [
    [
      'make a plan for a dark theme, then implement it',
      'make a plan for a dark theme. I want the toggle in the header',
    ],
    ['next: add a dark theme', 'create a github issue: add a dark theme'],
    ['add a dark theme. Can you make a preview?', 'add a dark theme. Can you make a plan?'],
    ['we should add tests', 'we should add tests at some point'],
  ],
  'a slip of the finger': [
    ['pls remvoe the old endpoint', 'pls remvoe the old brnach'],
    ['craete a login form', 'crate a login form'],
  ],
};

test.each(Object.entries(PAIRS))('%s decides', (_, pairs) => {
  const read = pairs.map((pair) => pair.filter((prompt) => isCodeIntent(classifyIntent(prompt))));
  expect(read).toEqual(pairs.map(([change]) => [change]));
});

test.each(Object.entries(PROMPTS))('%s', (intent, prompts) => {
  const wrong = prompts
    .map((prompt) => [prompt.slice(-80), classifyIntent(prompt)])
    .filter(([, got]) => got !== intent);
  expect(wrong).toEqual([]);
});

test("a plan's own steps do not outweigh the request before them", () => {
  const steps = 'Run the tests on main again. Show me what you find, and explain the commits. Check the browser.\n';
  expect(classifyIntent(`Implement the following plan:\n\n${steps}`)).toBe('feature');
  expect(
    classifyIntent(`Add a dark mode.\n\n${steps.replaceAll('.', ', so that I know if it still works.').repeat(5)}`),
  ).toBe('feature');
});

test('any text inside a fence leaves a question a question', () => {
  const pasted = fc.array(
    fc.constantFrom(
      ...Object.values(PROMPTS)
        .flat()
        .filter((text) => !text.includes('`') && text.length < 200),
    ),
    { maxLength: 400, size: 'max' },
  );
  const asked = (lines) =>
    classifyIntent(`can you see a pattern?\n\`\`\`\n${lines.join('\n')}\n\`\`\`\nthanks`) === 'none';
  fc.assert(fc.property(pasted, asked), { seed: 4, numRuns: 50 });
});
