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
  pass_fail: boolean;
  test_count: number;
  languages: string[];
  function: (Signature & { methods?: Signature[]; starters?: Record<string, Starter> }) | null;
  has_secret_grader?: true;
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
  verdict: string | null;
  waits_for?: string;
  is_withheld?: boolean;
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
  input?: string;
  answer?: string;
  excerpts?: Record<string, { first_line: number; size: number; is_cut: boolean }>;
}

interface RunTest extends Omit<Test, "answer"> {
  input: string;
  answer: string | null;
  output: string;
  is_cut: boolean;
}

interface Run {
  id: string;
  waits_for: string | null;
  result: { verdict: string; compile_log: string; message: string; tests: RunTest[] } | null;
}

interface ContestProblem extends Score {
  id: string;
  label: string;
  name: string;
  color: string | null;
  pass_fail: boolean;
  edition?: string;
  submissions: number;
  solved: boolean | null;
}

type Scoring = "icpc" | "ioi" | "points";

interface Contest {
  id: string;
  name: string;
  now: string;
  team: string | null;
  phase: "before" | "running" | "over";
  start: string;
  end: string;
  extra_seconds: number;
  common_end: string;
  last_end: string | null;
  freeze_at: string | null;
  is_frozen: boolean;
  thawed_at: string | null;
  can_thaw: boolean;
  scoring: Scoring;
  penalty_minutes: number;
  grades_latest: boolean;
  shows_scoreboard: boolean;
  withholds_results: boolean;
  clarifications: number;
  unanswered: number;
  problems: ContestProblem[];
}

interface ScoreCell {
  submissions: number;
  tries: number;
  pending: number;
  solved: boolean;
  score: number;
  minute: number | null;
  is_first: boolean;
}

interface ScoreRow {
  rank: number;
  team: string;
  name: string;
  solved: number;
  penalty: number;
  score: number;
  owner?: string;
  extra_seconds?: number;
  cells: ScoreCell[];
}

interface Scoreboard {
  is_frozen: boolean;
  scoring: Scoring;
  problems: ContestProblem[];
  rows: ScoreRow[];
}

interface Clarification {
  id: string;
  kind: "question" | "answer" | "announcement";
  time: string;
  text: string;
  problem: string | null;
  reply_to: string | null;
  from: string | null;
  to: string | null;
  is_answered: boolean;
}

type Outcome = { verdict: string; score: number | null };

interface Rejudging {
  id: number;
  created_at: string;
  by: string;
  problem: string | null;
  total: number;
  done: number;
  changed: number;
  changes?: {
    submission: string;
    owner: string;
    problem: string;
    before: Outcome;
    after: Outcome;
  }[];
}

interface Caller {
  name: string;
  display_name: string;
  role: string;
  has_token: boolean;
  draft_key: string;
}

type ErrorBody = { error?: string; code?: string; field?: string };

// The page's own.

type View = { title: string; content: Content; focus?: HTMLElement };
type Session = {
  token?: string;
  caller?: Caller;
  languages: Language[];
  contest?: Contest;
  inbox?: Clarification[];
  /** Their names, by owner. */
  students?: Map<string, string>;
};
/** Makes the links that download a test's files. */
type TestFiles = (test: Test) => Content;
type SourceFile = { name: string; base64: string; encoding?: string };

/** `key` is the idempotency key of a submission that the server has not yet acknowledged. */
interface Draft {
  text: string;
  language?: string;
  file?: SourceFile;
  key?: string;
  isSubmitted?: boolean;
}

/** `cause` names what replaced it. */
type EarlierCode = Pick<Draft, "text" | "language" | "file"> & { cause: string; time: string };

interface RequestOptions {
  method?: string;
  headers?: Record<string, string>;
  body?: object;
  read?(response: Response, onProgress: () => void): Promise<unknown>;
}

// What comes without types.

interface Window {
  trustedTypes?: { createPolicy<Rules>(name: string, rules: Rules): Rules };
}

declare module "codemirror/*";
declare module "cryptojs";

declare module "katex" {
  function render(source: string, element: Element, options: object): void;
  function renderToString(source: string, options: object): string;
}
