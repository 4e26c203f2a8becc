// The four model APIs that the hosts speak. Each reads a request into one shape, and streams a step of the script.

const flatten = (content) => {
  if (Array.isArray(content)) return content.map(flatten).join('\n');
  if (typeof content !== 'object' || content === null) return content ?? '';
  const result = content.functionResponse?.response;
  return flatten(
    content.text ?? content.content ?? content.parts ?? content.output ?? (result && Object.values(result)),
  );
};

/** `text` is all that the model was shown, and `latest` what was new since its last reply. */
const shown = (system, messages = [], isReply) => ({
  text: `${flatten(system)}\n${flatten(messages)}`,
  latest: flatten(messages.slice(messages.findLastIndex(isReply) + 1)),
});
const isAssistant = ({ role }) => role === 'assistant';

const anthropic = {
  route: /^\/v1\/messages(\?|$)/,
  read: ({ system, messages, tools = [] }) => ({
    tools: tools.map(({ name }) => name),
    ...shown(system, messages, isAssistant),
  }),
  play({ text, tool: call, tokens = 100 }, id, { model }) {
    const blocks = [
      text && [
        { type: 'text', text: '' },
        { type: 'text_delta', text },
      ],
      call && [
        { type: 'tool_use', id: `toolu_${id}`, name: call.name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(call.input) },
      ],
    ].filter(Boolean);
    const usage = { input_tokens: tokens, output_tokens: 10 };
    return [
      {
        type: 'message_start',
        message: { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [], usage },
      },
      ...blocks.flatMap(([content_block, delta], index) => [
        { type: 'content_block_start', index, content_block },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ];
  },
};

const chatCompletions = {
  route: /\/chat\/completions$/,
  read: ({ messages, tools = [] }) => ({
    tools: tools.map((each) => each.function.name),
    ...shown('', messages, isAssistant),
  }),
  play({ text, tool: call, tokens = 100 }, id, { model }) {
    const chunk = (choice, usage) => ({ id: `chat_${id}`, model, choices: [{ index: 0, ...choice }], usage });
    const called = call && { name: call.name, arguments: JSON.stringify(call.input) };
    const tool_calls = call && [{ index: 0, id: `call_${id}`, type: 'function', function: called }];
    return [
      chunk({ delta: { role: 'assistant', content: text, tool_calls } }),
      chunk(
        { delta: {}, finish_reason: call ? 'tool_calls' : 'stop' },
        { prompt_tokens: tokens, completion_tokens: 10 },
      ),
    ];
  },
};

const responses = {
  route: /\/responses$/,
  read: ({ instructions, input, tools = input[0]?.tools ?? [] }) => ({
    tools: tools.flatMap((each) => each.tools?.map(({ name }) => `${each.name}__${name}`) ?? each.name ?? each.type),
    ...shown(instructions, input, (item) => isAssistant(item) || /_call$/.test(item.type)),
  }),
  play({ text, tool: call, tokens = 100 }, id) {
    const [, namespace, name] = /^(?:(mcp__.+|multi_agent_v1)__)?(.*)$/.exec(call?.name ?? '');
    const called =
      typeof call?.input === 'string'
        ? { type: 'custom_tool_call', input: call.input }
        : { type: 'function_call', arguments: JSON.stringify(call?.input) };
    const items = [
      text && { type: 'message', id: `msg_${id}`, role: 'assistant', content: [{ type: 'output_text', text }] },
      call && { call_id: `call_${id}`, namespace, name, ...called },
    ].filter(Boolean);
    const usage = { input_tokens: tokens, output_tokens: 10, total_tokens: tokens + 10 };
    return [
      { type: 'response.created', response: { id: `resp_${id}` } },
      ...items.map((item) => ({ type: 'response.output_item.done', item })),
      { type: 'response.completed', response: { id: `resp_${id}`, usage } },
    ];
  },
};

const gemini = {
  route: /:(streamG|g)enerateContent/,
  whole: /:generateContent/,
  read: ({ systemInstruction, contents, tools = [] }) => ({
    tools: tools.flatMap((each) => each.functionDeclarations ?? []).map(({ name }) => name),
    ...shown(systemInstruction, contents, ({ role }) => role === 'model'),
  }),
  play({ text, tool: call, tokens = 100 }) {
    const parts = [text && { text }, call && { functionCall: { name: call.name, args: call.input } }].filter(Boolean);
    return [
      {
        candidates: [{ index: 0, content: { role: 'model', parts }, finishReason: 'STOP' }],
        usageMetadata: { promptTokenCount: tokens, candidatesTokenCount: 10, totalTokenCount: tokens + 10 },
      },
    ];
  },
};

export const DIALECTS = [anthropic, chatCompletions, responses, gemini];
