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
