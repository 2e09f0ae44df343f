// The parts of server/api/openapi.json that the page uses.

type Language = {
  id: string;
  name: string;
  family: string;
  extensions: string[];
  available: boolean;
};
type Limits = { time_ms: number; memory_kib: number };
type Score = { score: number | null; max_score: number | null };
type Sample = { name: string; input: string; answer: string; is_cut: boolean };
type Parameter = { name: string; type: string };
type Signature = {
  name: string;
  arguments: Parameter[];
  returns: string;
  changes?: string | null;
};
type Starter = { signature: string; code: string; hint: string };

interface Problem {
  id: string;
  name: string;
  revision: string;
  kind: string;
  limits: Limits;
  max_score: number | null;
  test_count: number;
  languages: string[];
  function: (Signature & { methods?: Signature[]; starters?: Record<string, Starter> }) | null;
  input_file: string | null;
  output_file: string | null;
  statement: { html: string; files: string[] };
  groups: { name: string; sample: boolean; max_score: number | null; test_count: number }[];
  samples: Sample[];
}

interface Submission extends Score {
  id: string;
  problem: string;
  revision: string;
  owner: string;
  language: string;
  status: string;
  created_at: string;
  verdict: string;
  result?: { submissions: SubmissionReport[] } | null;
}

interface SubmissionReport {
  verdict: string;
  compile_log: string;
  message: string;
  notes?: string[];
  groups: (Score & { name: string; verdict: string })[];
  tests: Test[];
}

interface Test {
  name: string;
  verdict: string;
  cpu_ms: number;
  memory_kib: number;
  message: string;
  sample: boolean;
  transcript?: string;
  output?: string;
  error_output?: string;
}

// The page's own.

type View = { title: string; content: Content; focus?: HTMLElement };
type Session = {
  caller?: { name: string; role: string; has_token: boolean };
  languages: Language[];
  knowsProblems?: boolean;
};

/** `key` is the idempotency key of a submission that the server has not yet acknowledged. */
interface Draft {
  text: string;
  language?: string;
  file?: { name: string; base64: string; encoding?: string };
  key?: string;
  isSubmitted?: boolean;
}

interface RequestOptions {
  method?: string;
  headers?: Record<string, string>;
  body?: object;
  token?: string;
  read?(response: Response, onProgress: () => void): Promise<unknown>;
}

// What comes without types.

interface Window {
  trustedTypes?: { createPolicy<Rules>(name: string, rules: Rules): Rules };
}

declare module "katex" {
  function render(source: string, element: Element, options: object): void;
  function renderToString(source: string, options: object): string;
}
