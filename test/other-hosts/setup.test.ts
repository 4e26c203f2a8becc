// `setup`, `uninstall` and `doctor` for Codex, Gemini CLI and OpenCode, on the settings files that people have.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { createBox } from '../support/box.ts';

const HOSTS = ['codex', 'gemini', 'opencode'];

const FILES = {
  '.codex/config.toml': `# My settings
model = "mine" # the fast one

[mcp_servers.docs]
command = "docs"

# Last of all
[tui]
theme = "dark"
`,
  '.codex/hooks.json': `{
  "hooks": {
    "Stop": [
      {
        "hooks": [
          {
            "type": "command",
            "command": "notify"
          }
        ]
      }
    ]
  }
}
`,
  '.gemini/settings.json': `{
  // My settings
  "ui": {
    "theme": "dark" // for the evening
  },
  "mcpServers": {
    "docs": {
      "command": "docs"
    }
  }
}
`,
  '.config/opencode/opencode.jsonc': '{\n  // My settings\n  "theme": "dark"\n}\n',
};

function boxWith(files, hosts = HOSTS) {
  const box = createBox();
  for (const host of hosts) box.write(join(box.bin, host), '#!/bin/sh\n');
  for (const [name, text] of Object.entries(files)) box.write(join(box.home, name), text);
  const settings = () =>
    Object.fromEntries(
      Object.entries(box.files(box.home)).filter(([name]) => /^\.(codex|gemini|agents|config\/opencode)/.test(name)),
    );
  return { box, settings };
}

test.each([
  ['as typed', (text) => text],
  ['with CRLF and a BOM', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('setup finds the installed hosts and adds nothing twice; uninstall gives back files saved %s', (_, saved) => {
  const files = Object.fromEntries(Object.entries(FILES).map(([name, text]) => [name, saved(text)]));
  const { box, settings } = boxWith(files);
  expect(box.json('setup', '--yes').hosts).toEqual(HOSTS);
  const after = settings();
  expect(after['.codex/config.toml'].startsWith(files['.codex/config.toml'])).toBe(true);
  expect(after['.codex/hooks.json']).toMatch(/notify[\s\S]*stint hook codex/);
  expect(after['.gemini/settings.json']).toMatch(
    /My settings[\s\S]*for the evening[\s\S]*"docs"[\s\S]*stint hook gemini/,
  );
  expect(after['.config/opencode/plugins/stint.ts']).toContain(join(box.home, '.local/share/stint/bin/stint'));
  expect(Object.keys(after)).toContain('.agents/skills/stint/SKILL.md');

  box.stint('setup', '--yes');
  expect(settings()).toEqual(after);
  box.stint('uninstall', '--yes');
  expect(settings()).toEqual(files);
});

test("uninstall leaves what Codex and the user added after stint's server", () => {
  const { box } = boxWith({ '.codex/config.toml': 'model = "mine"' });
  box.stint('setup', 'codex', '--yes');
  const file = join(box.home, '.codex/config.toml');
  const later = '\n# My projects\n[projects."/a"]\ntrust_level = "trusted"\n';
  box.write(file, `${box.read(file)}\n[mcp_servers.stint.tools.brief]\napproval_mode = "approve"\n${later}`);
  expect(parse(box.read(file)).mcp_servers.stint.args).toEqual(['mcp']);
  box.stint('uninstall', 'codex');
  expect(box.read(file)).toBe(`model = "mine"\n${later}`);
});

test.each([
  ['codex', '.codex/config.toml', 'model = "mine\n', /config\.toml is not valid TOML \(.* on line 1\)/],
  ['codex', '.codex/config.toml', 'mcp_servers = { docs = { command = "docs" } }\n', /not tables of their own/],
  ['codex', '.codex/hooks.json', '{"hooks": ', /hooks\.json is not valid JSON/],
  ['codex', '.codex/hooks.json', '{"hooks": {"Stop": "notify"}}', /not in the host's format/],
  ['gemini', '.gemini/settings.json', '{"ui": }', /settings\.json is not valid JSON/],
  ['gemini', '.gemini/settings.json', '{"hooks": []}', /not in the host's format/],
  ['gemini', '.gemini/settings.json', '{"mcpServers": []}', /not in the host's format/],
  ['opencode', '.config/opencode/plugins/stint.ts', 'export const mine = () => ({});\n', /not written by stint/],
])('%s: %s holding %j is refused, and nothing changes', (host, name, text, cause) => {
  const { box, settings } = boxWith({ [name]: text });
  const { status, stderr } = box.run('setup', host, '--yes');
  expect([status, stderr]).toEqual([1, expect.stringMatching(cause)]);
  box.run('uninstall', host);
  expect(settings()).toEqual({ [name]: text });
});

test("one host's broken settings keep no other from being set up or removed", () => {
  const { box, settings } = boxWith({ '.codex/config.toml': 'model = "mine\n' });
  const { status, stdout, stderr } = box.run('setup', '--yes');
  expect([status, stdout + stderr]).toEqual([1, expect.stringContaining('not valid TOML')]);
  expect(settings()['.gemini/settings.json']).toContain('stint hook gemini');
  expect(box.run('uninstall', '--yes').status).toBe(1);
  expect(settings()['.gemini/settings.json']).not.toContain('stint');
});

test('the shared skill stays until its last host goes', () => {
  const { box } = boxWith({});
  box.stint('setup', '--yes');
  box.stint('uninstall', 'gemini', 'codex');
  expect(box.exists(box.home, '.agents/skills/stint')).toBe(true);
  box.stint('uninstall', 'opencode');
  expect(box.exists(box.home, '.agents/skills/stint')).toBe(false);
});

test("a repository's settings name no path of this machine, and uninstall leaves no file there", () => {
  const { box, settings } = boxWith({});
  box.stint('setup', '--project', '--yes');
  const written = Object.entries(box.files(box.repo)).filter(([name]) => /^\.(codex|gemini|opencode)/.test(name));
  expect(written).toHaveLength(4);
  expect(JSON.stringify(written)).not.toContain(box.home);
  expect(settings()).toEqual({});
  box.stint('setup', 'claude', '--project', '--yes');
  expect(box.stint('uninstall', '--project', '--yes')).toContain('Codex: Removed skills');
  expect(box.git('status', '--porcelain')).toBe('');
});

test('doctor briefs a test session in each, and mends what is outdated', () => {
  const { box, settings } = boxWith({}, ['gemini', 'opencode']);
  box.stint('setup', '--yes');
  const current = settings();
  expect(box.stint('doctor')).toMatch(
    /Gemini CLI: a test session was briefed[\s\S]*OpenCode: a test session was briefed/,
  );
  box.write(join(box.home, '.gemini/settings.json'), current['.gemini/settings.json'].replace('|write_todos', ''));
  box.write(
    join(box.home, '.config/opencode/plugins/stint.ts'),
    `${current['.config/opencode/plugins/stint.ts']}// old\n`,
  );
  expect(box.run('doctor').stdout.match(/outdated/g)).toHaveLength(2);
  box.stint('doctor', '--fix');
  expect(settings()).toEqual(current);
});

test("doctor says when Gemini CLI's MCP entry is gone, and puts it back", () => {
  const { box, settings } = boxWith({}, ['gemini']);
  box.stint('setup', '--yes');
  const current = JSON.parse(settings()['.gemini/settings.json']);
  expect(box.stint('doctor')).not.toContain('MCP server is missing');
  box.write(join(box.home, '.gemini/settings.json'), JSON.stringify({ ...current, mcpServers: undefined }));
  expect(box.stint('doctor')).toContain('Gemini CLI: the MCP server is missing from ~/.gemini/settings.json');
  const policy = join(box.home, '.gemini/policies/stint.toml');
  rmSync(policy);
  box.stint('doctor', '--fix');
  expect(existsSync(policy)).toBe(false);
  expect(JSON.parse(settings()['.gemini/settings.json'])).toEqual(current);
});
