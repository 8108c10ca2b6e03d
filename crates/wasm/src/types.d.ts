/** Lines and columns count from 1. Columns are UTF-16 code units. */
export interface Diagnostic {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  severity: "error" | "warning" | "info";
  code: string;
  message: string;
  /** The title of the automatic fix, if there is one. */
  fix?: string;
}

export interface Turn {
  /** What the user sees. */
  replies: string[];
  /** Each subagent entered, in order. */
  subagents: string[];
  /** Each action invoked, in order. */
  actions: string[];
  /** Each line that Python printed, if any. */
  printed?: string[];
  outcome: "replied" | "escalated" | "ended" | "error";
  /** Why the turn stopped, if its outcome is `error`. */
  error?: string;
}

export interface Compiled {
  /** AgentJSON, or `null` if there is an error. */
  output: Record<string, unknown> | null;
  /** Errors first. */
  diagnostics: Diagnostic[];
}

export type Decision = { call: string; args?: Record<string, unknown> } | { say: string };

/** A connected subagent's one output is `reply`. */
export type ActionResult = { outputs: Record<string, unknown> } | { error: string };

/** By action: rules, which have `when`, and a sequence whose last result repeats. */
export type Mocks = Record<string, ((ActionResult | { python: string }) & { when?: Record<string, unknown> })[]>;

/** Nothing leaves the answer to the mock. A promise needs `send`. */
export type Answer<T> = T | null | undefined | PromiseLike<T | null | undefined>;

export interface Tool {
  name: string;
  description: string;
  /** A JSON Schema of the arguments that the model gives. */
  parameters: {
    type: "object";
    properties: Record<string, { type: string; description?: string; items?: { type: string } }>;
    required: string[];
  };
}

export interface ModelRequest {
  subagent: string;
  messages: { role: "system" | "user" | "assistant" | "tool"; content: string }[];
  /** Only those that are available now. */
  tools: Tool[];
  /** False for a classifier, which must call a tool. */
  canReply: boolean;
}

export interface ConversationOptions {
  /** Variables to set before the first turn. */
  context?: Record<string, unknown>;
  mocks?: Mocks;
  model?: (request: ModelRequest) => Answer<Decision>;
  /** By the name of an action or a connected subagent. */
  actions?: Record<string, (inputs: Record<string, unknown>) => Answer<ActionResult>>;
}

export interface Scenario {
  about?: string;
  context?: Record<string, unknown>;
  actions?: Mocks;
  turns: {
    user: string;
    set?: Record<string, unknown>;
    model?: Decision[];
    overrides?: (Decision | null)[];
    expect?: Record<string, unknown>;
  }[];
  /** What a test spec said that has no place above. */
  spec?: Record<string, unknown>;
}

export interface Verdict {
  /** `unchecked` if all that the scenario expects takes a real model or an org. */
  status: "passed" | "failed" | "unchecked";
  /** `turn` counts from 1, and is `null` for a fault of the whole scenario. */
  failures: { turn: number | null; message: string }[];
  unchecked: string[];
}

export interface Project {
  script: string;
  /** The conversation that a link opens on. */
  conversation?: Scenario;
  setup?: { mocks?: Mocks; set?: Record<string, unknown>; manual?: boolean };
  /** The tests. */
  scenarios?: Scenario[];
}
