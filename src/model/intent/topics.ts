// Whether words speak of a program, or of the things around it: git, trackers, prose, agents, the machine.
import { listOf } from '../phrases.ts';

/** `source` words name what only an edit can change. A `product` is also run, called and looked at. `either` words
 * name a part of one program and a chore beside another. */
export type Topic = 'source' | 'product' | 'either' | 'other';

const PROGRAM = `function, func, method, class, module, component, variable, var, constant, const, parameter, param,
  argument, arg, flag, field, property, prop, attribute, type, interface, struct, enum, trait, object, array, map, dict,
  dictionary, string, integer, int, float, boolean, bool, pointer, loop, condition, conditional, statement, expression,
  regex, import, constructor, getter, setter, decorator, callback, closure, handler, listener, helper, util, utility,
  wrapper, adapter, factory, singleton, middleware, controller, reducer, parser, lexer, serializer, validator,
  generator, renderer, loader, logger, logging, router, column, caching, buffer, socket, websocket, mutex, timer,
  timeout, retry, fallback, default, threshold, counter, exception, validation, handling, logic, algorithm,
  functionality, behavior, behaviour, ability, capability, integration, mechanism, ui, ux, gui, tui, subcommand,
  testcase, assertion, fixture, mock, docstring, signature, syntax, duplication, boilerplate, pagination, sorting,
  filtering, parsing, rendering, formatting, calculation, encoding, timestamp, prefix, suffix, newline, html, css,
  tailwind, async, null, stdout, stderr`;
const PRODUCT = `change, code, codebase, implementation, feature, program, script, app, application, game, website,
  site, webapp, page, homepage, screen, dashboard, frontend, backend, cli, tool, bot, library, lib, sdk, package,
  dependency, plugin, extension, service, provider, api, endpoint, route, request, response, payload, query, schema,
  migration, model, table, data, index, cache, queue, stream, lock, hook, event, config, setting, option, mode, limit,
  support, command, input, output, value, path, url, filename, id, date, number, name, text, title, label, link, line,
  section, item, image, message, log, comment, user, admin, auth, authentication, login, logout, signup, cookie, upload,
  download, export, search, flow, case, time, version, space, result, it_, json, csv, xml, sql, javascript, typescript,
  python, rust, react, test, coverage, lint, linter, error, warning, bug, crash, leak, regression, typo, broke, broken,
  failing, wrong, slow, faster, slower`;
const SCREEN = `view, window, dialog, modal, popup, pop-up, overlay, tooltip, toast, banner, alert, notification, panel,
  pane, sidebar, navbar, nav, navigation, toolbar, bar, menu, dropdown, tab, header, footer, heading, hero, card, tile,
  grid, row, cell, container, div, element, widget, form, button, btn, checkbox, radio, toggle, slider, picker,
  selector, textbox, textarea, box, placeholder, icon, logo, favicon, thumbnail, avatar, badge, carousel, gallery,
  chart, graph, axis, legend, canvas, spinner, indicator, cursor, scrollbar, arrow, divider, layout, theme, style,
  styling, font, color, colour, background, gradient, shadow, border, corner, margin, padding, spacing, gap, width,
  height, size, position, alignment, opacity, animation, transition, effect, hover, click, clicked, scroll, scrolling,
  drag, keyboard, shortcut, mouse, mobile, pixel, sprite, player, enemy, camera, sound, score, filter, left, top,
  bottom, whitespace, red, green, blue, yellow, orange, purple, pink, black, white, gray, grey, dark, transparent, bold,
  italic, wider, narrower, taller, bigger, smaller, larger, darker, lighter, thicker, thinner, centered, centred,
  horizontal, horizontally, vertical, vertically, responsive, clickable, scrollable, draggable, editable, sortable,
  searchable, robust, efficient, modular, secure, resizable, reusable, readable, prettier, nicer, collapsible, sticky,
  hidden, visible, optional, configurable, dynamic, rounded, displayed, shown`;

const GIT = `git, github, gitlab, gh, pr, mr, branch, commit, worktree, stash, remote, origin, upstream, fork, repo,
  repository, rebase, merge, diff, push, gist, reviewer, deploy, committed, pushed, merged, deployed, reviewed`;
const TRACKER = 'ticket, epic, milestone, backlog, jira, linear, roadmap, sprint';
const DOCUMENTS = `doc, document, documentation, readme, changelog, markdown, md, wiki, prd, adr, rfc, plan,
  proposal, summary, writeup, write-up, gitignore`;
const PROSE = `guide, tutorial, specification, draft, outline, overview, recap, explanation, analysis, assessment,
  comparison, audit, research, recommendation, opinion, estimate, handoff, diagram, flowchart, mermaid, presentation,
  tweet, announcement, essay, poem, haiku, joke, english, grammar, tone, speech, rundown, abstract, sense, guess`;
const AGENT = 'subagent, sub-agent, teammate, skill, claude, codex, gemini, aider, copilot, yourself, effort';
/** Where people keep files and records, and work on them by hand. */
const STORES = 'spreadsheet, notion, trello, slack, staging, drive, keychain, simulator, pc';
const MACHINE = `zip, mp4, mov, webm, webp, jpg, png, ssd, usb, wifi, ubuntu, cron, machine, laptop, computer,
  tmux, pid, vm, venv, virtualenv, symlink, backup, node_modules, credential, ssh, dns, firewall, disk, production,
  prod, playwright, docker, locally, vercel, aws`;
const EITHER = `spec, driver, figma, bucket, transcript, photo, tag, release, conflict, history, trailer, author, story,
  board, task, subtask, todo, manual, report, note, description, wording, dump, breakdown, review, finding, suggestion,
  idea, decision, checklist, instruction, slide, pdf, article, blog, post, email, letter, paragraph, sentence, reply,
  answer, question, feedback, license, approach, strategy, list, example, step, look, point, content, prompt, agent,
  worker, mcp, memory, context, chat, conversation, session, terminal, shell, process, port, environment, env, folder,
  directory, dir, copy, snapshot, screenshot, binary, artifact, account, password, permission, secret, browser, server,
  database, db`;

const TOPICS = new Map<string, Topic>();
for (const word of listOf(`${PROGRAM}, ${SCREEN}`)) TOPICS.set(word, 'source');
for (const word of listOf(PRODUCT)) TOPICS.set(word, 'product');
for (const word of listOf(EITHER)) TOPICS.set(word, 'either');
for (const word of listOf([GIT, TRACKER, DOCUMENTS, PROSE, AGENT, STORES, MACHINE].join(', ')))
  TOPICS.set(word, 'other');

/** What is put into one of these is no code, whatever it is. */
const PLACES = new Set(
  listOf(`${TRACKER}, ${DOCUMENTS}, ${STORES}, pr, commit, git, report, description, memory, context, chat, skill`),
);

const PROSE_FILE = /\.(?:mdx?|rst|pdf|docx?|xlsx?|pptx?)$/;
/** A source file, an identifier, a call, a flag, a length or a colour. */
const CODE_SHAPE =
  /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|c|h|cpp|hpp|cs|php|sh|lua|dart|exs?|vue|svelte|astro|html|s?css|sql)$|[a-z]_[a-z]|\w\(\)|^--\w|\d(?:px|rem|ms)$|^#[\da-f]{6}$/;

const singulars = (word: string): string[] =>
  word.endsWith('s') ? [word, word.slice(0, -1), word.replace(/ies$/, 'y').replace(/es$/, '')] : [word];

export function topicOf(word: string): Topic | undefined {
  if (/^[a-z]+$/.test(word) || TOPICS.has(word))
    return singulars(word)
      .map((form) => TOPICS.get(form))
      .find(Boolean);
  if (PROSE_FILE.test(word)) return 'other';
  return CODE_SHAPE.test(word) ? 'source' : undefined;
}

export const isProsePlace = (word: string): boolean =>
  PROSE_FILE.test(word) || singulars(word).some((form) => PLACES.has(form));

/** Pairs that mean something else than their last word, and a word that stands for each. */
const PAIRS: [RegExp, string][] = [
  [
    /\b(?:commit|pr|git|github) (?:message|title|body|name|text|comment)|\b(?:pull|merge) request|\bmerge conflict/g,
    'commit',
  ],
  [/\bmy (?:desktop|downloads)\b/g, 'pc'],
  [/\b(?:api|ssh|access) (?:key|token)|\btest (?:user|account)|\benv var\w*/g, 'credential'],
];

export const wordsOf = (text: string): string[] =>
  PAIRS.reduce((read, [pair, word]) => read.replace(pair, word), text).match(/[\w#-](?:[\w'.-]*\w)?(?:\(\))?/g) ?? [];

export const topicsOf = (text: string): Topic[] => wordsOf(text).flatMap((word) => topicOf(word) ?? []);

/** 1 if more of the words speak of a program than of other things, and -1 if all that are known speak of others. */
export function leaningOf(text: string): number {
  const topics = topicsOf(text).filter((topic) => topic !== 'either');
  const ofCode = topics.filter((topic) => topic !== 'other').length;
  return ofCode > topics.length / 2 ? 1 : -Number(ofCode === 0 && topics.length > 0);
}
