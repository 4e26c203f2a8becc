// The shapes of what each host sends and saves, for mangling. A transcript's first record is the user saying "Fix it".
const timestamp = '2027-01-04T09:30:00Z';
const blocks = [{ type: 'text', text: 'Fix it' }];
const todos = [{ content: 'Test it', description: 'Test it', step: 'Test it', status: 'pending', priority: 'low' }];
const input = { command: 'ls', file_path: 'a.ts', filePath: 'a.ts', subject: 'Test it', taskId: '1', todos };
const error = { type: 'policy_violation', name: 'APIError', message: 'Too many', data: { statusCode: 429 } };

function hookPayloads(events, toolEvent, tools) {
  const payload = (hook_event_name, fields) => ({ hook_event_name, session_id: 'a', cwd: '/shop', ...fields });
  const tool_response = { plan: '# Plan', task: { id: '1' }, returnDisplay: { filePath: 'a.ts' } };
  return [
    ...events.map((name) => payload(name, { source: 'resume', prompt: 'Fix it', last_assistant_message: 'Done' })),
    ...tools.map((tool_name) =>
      payload(toolEvent, { tool_name, tool_input: { ...input, plan: todos }, tool_response }),
    ),
  ];
}

const EVENTS = ['SessionStart', 'UserPromptSubmit', 'PreCompact', 'Stop', 'SessionEnd'];
const extensionEvents = ['start', 'prompt', 'todos', 'tool', 'stop', 'end'].map((type) => ({
  type,
  id: 'a',
  cwd: '/shop',
  text: 'Fix it',
  edited: ['a.ts'],
  todos,
}));

export const HOST_SAMPLES = {
  claude: {
    payloads: hookPayloads(EVENTS, 'PostToolUse', ['Bash', 'Edit', 'ExitPlanMode', 'TodoWrite', 'TaskUpdate']),
    transcript: [
      { type: 'user', timestamp, message: { content: blocks }, toolUseResult: { filePath: 'a.ts' } },
      { type: 'assistant', timestamp, message: { id: 'm', content: blocks, usage: { input_tokens: 1 } } },
      { type: 'cost-state', totalCostUSD: 1, modelUsage: { model: { inputTokens: 1 } } },
    ],
    output: [
      { type: 'assistant', message: { content: [...blocks, { type: 'tool_use', name: 'Bash', input }] } },
      { type: 'result', is_error: true, result: 'No', permission_denials: [{ tool_name: 'Bash', tool_input: input }] },
    ],
  },
  codex: {
    payloads: hookPayloads(EVENTS, 'PostToolUse', ['Bash', 'apply_patch', 'update_plan']),
    transcript: [
      { type: 'user_message', message: 'Fix it' },
      { type: 'item_completed', item: { type: 'FileChange', status: 'completed', changes: { a: { move_path: 'b' } } } },
      { type: 'function_call', call_id: 'a', arguments: '{"cmd": "ls"}' },
      { type: 'item_completed', started_at_ms: 1, item: { type: 'CommandExecution', command: ['sh', '-c', 'ls'] } },
      { type: 'token_count', info: { total_token_usage: { total_tokens: 1 }, last_token_usage: { input_tokens: 1 } } },
    ].map((payload) => ({ type: 'event_msg', timestamp, payload })),
    output: ['item.started', 'item.completed', 'turn.failed'].map((type) => ({
      type,
      item: { type: 'command_execution', command: 'ls', status: 'declined', changes: [{ path: 'a.ts' }] },
      error,
    })),
  },
  gemini: {
    payloads: hookPayloads(['SessionStart', 'BeforeAgent', 'AfterAgent'], 'AfterTool', ['write_todos', 'replace']),
    transcript: [
      { type: 'user', timestamp, content: blocks },
      { type: 'gemini', timestamp, content: 'Done', tokens: { input: 1 }, toolCalls: [{ status: 'success' }] },
      { type: 'gemini', timestamp, toolCalls: [{ name: 'run_shell_command', args: input, timestamp, result: [{}] }] },
    ],
    output: ['message', 'tool_use', 'tool_result', 'result'].map((type) => ({ type, parameters: input, error })),
  },
  pi: {
    payloads: extensionEvents,
    transcript: [
      { type: 'message', timestamp, message: { role: 'user', content: blocks } },
      { type: 'message', timestamp, message: { role: 'assistant', usage: { input: 1, cost: { total: 1 } } } },
    ],
    output: ['tool_execution_start', 'tool_execution_end', 'message_end', 'agent_settled'].map((type) => ({
      type,
      args: input,
      isError: true,
      result: { content: blocks },
      message: { role: 'assistant', content: blocks, stopReason: 'error' },
    })),
  },
  opencode: {
    payloads: extensionEvents,
    messages: [
      { role: 'user', time: { created: 1 }, summary: { diffs: [] } },
      { role: 'assistant', time: { completed: 2 }, path: { cwd: '/shop' }, cost: 1, tokens: { cache: { read: 1 } } },
    ],
    parts: [
      ...blocks,
      { tool: 'edit', state: { status: 'completed', input } },
      { tool: 'apply_patch', state: { status: 'completed', metadata: { files: [{ filePath: 'a', movePath: 'b' }] } } },
    ],
    output: ['text', 'tool_use', 'step_finish', 'error'].map((type) => ({
      type,
      part: { text: 'Done', reason: 'stop', state: { input } },
      error,
    })),
  },
};
