import { clip } from '../model/text.ts';

const MASK = '[redacted]';

/** Shapes that secretlint's preset lacks, or finds only at one exact length. */
const TOKENS = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----[\s\S]*?(?:-----END [A-Z ]{0,40}-----|$)/g,
  /\b(?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|lin_api_|xox[abeprs]-|[sr]k_(?:live|test)_|whsec_|AIza|ATATT)[\w=-]{16,}/g,
  /\bsk-[\w-]{20,}/g,
  /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
  /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*/g,
  /https?:\/\/?(?:\w+\.)?discord(?:app)?\.com\/api\/(?:v\d+\/)?webhooks\/[\w/-]+/g,
];

const SECRET_WORD = '(?:secret|token|passw(?:or)?d|passphrase|credentials?|(?:api|access|private|secret)[_-]?key)';
const VALUE = String.raw`(?:"[^"\n]+"|'[^'\n]+'|[^\s"'=][^\s"']*)`;

/** Each keeps its first group: the name that says what the secret was. */
const NAMED = [
  new RegExp(
    String.raw`(\b[A-Z\d_]{0,60}(?:SECRET|TOKEN(?!S|IZ)|PASSW(?:OR)?D|CREDENTIAL|API_?KEY|_KEY(?![A-Z])|_PASS(?![A-Z])|_PWD)[A-Z\d_]{0,60}["']?[ \t]?[=:][ \t]?)${VALUE}`,
    'g',
  ),
  new RegExp(`(${SECRET_WORD}=)${VALUE}`, 'gi'),
  new RegExp(
    String.raw`(${SECRET_WORD}["']?[ \t]?[:=][ \t]?)(?:"[^"\s]{6,}"|'[^'\s]{6,}'|(?=[^\s(]{0,40}\d)[\w+/=!@#%-]{8,})`,
    'gi',
  ),
  /(discord[_-]webhook(?:_url)?[= ]["']?)https?:\/\/[^\s"']+/gi,
  /(\bBearer |\bAuthorization: Basic )[\w.~+/=-]{16,}/g,
  /(:\/\/[^\s/:@]{0,100}:)[^\s/@]{1,200}(?=@)/g,
];

/** secretlint's time grows faster than its input, so it gets a long text in pieces. */
const PIECE = /[\s\S]{1,16000}(?:\S{0,2000}\s|\S{0,2000}$)?/g;

/** Every secret that secretlint knows has such a run. Most prompts have none, and loading it is a tenth of a hook. */
const LONG_RUN = /\S{16}/;

async function maskKnownShapes(content: string): Promise<string> {
  if (!LONG_RUN.test(content)) return content;
  const [{ lintSource }, preset] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
  ]);
  // The filter rule would let a `secretlint-disable` comment in pasted text switch redaction off.
  const rules = preset.rules.filter(({ meta }) => meta.type === 'scanner').map((rule) => ({ id: rule.meta.id, rule }));
  const { messages } = await lintSource({
    source: { content, filePath: 'text.txt', ext: '.txt', contentType: 'text' },
    options: { config: { rules }, noPhysicFilePath: true },
  });
  let result = '';
  let done = 0;
  for (const [start, end] of messages.map(({ range }) => range).sort((a, b) => a[0] - b[0])) {
    if (start >= done) result += content.slice(done, start) + MASK;
    done = Math.max(done, end);
  }
  return result + content.slice(done);
}

/** The part of `redact` that needs no library, for text that is only shown. */
export function maskPatterns(text: string): string {
  let masked = text;
  for (const pattern of TOKENS) masked = masked.replace(pattern, MASK);
  for (const pattern of NAMED) masked = masked.replace(pattern, `$1${MASK}`);
  return masked;
}

/** Hides known token shapes and `SOME_SECRET=value`. All captured text passes through here before it is saved. */
export async function redact(text: string): Promise<string> {
  let result = '';
  for (const piece of maskPatterns(text).match(PIECE) ?? []) result += await maskKnownShapes(piece);
  return result;
}

/** The redacted start of a text. It looks past the cut, so that no token is cut out of its known shape. */
export async function redactStart(text: string, max: number): Promise<string> {
  const start = text.length > max + 2000 ? `${text.slice(0, max + 2000).replace(/\S{1,2000}$/, '')}…` : text;
  return clip(await redact(start), max);
}
