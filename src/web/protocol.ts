// protocol.ts: what the page asks of the engine, and what it hears back.
//
// The page starts a *job* on an engine (engine/client.ts), and gets its events in order. The last is
// always one `end`. After some events the job waits for a reply:
//
//     answer, if `more`   next, all
//     input               line, end_of_input
//     question            verdict
//     paused              steps
//
// A reply that the job is not waiting for is ignored. Every string may hold a program's text, and
// must be shown as text. Lines and columns count from 1, and a column counts Unicode code points.

/** A file of the editor. Programs find it by this name, as in `:- consult(board).` */
export interface SourceFile {
    readonly name: string;
    readonly text: string;
}

export interface Program {
    readonly files: readonly SourceFile[];
    /** The names of the files to consult, in order. The others are there for these to load. */
    readonly consult: readonly string[];
}

/** Of a query: its text as typed, with or without the full stop. */
interface Query {
    readonly program: Program;
    readonly query: string;
}

/**
 * A job with a program runs on exactly that text. While the text stays the same, `query` keeps what
 * earlier queries asserted, as the terminal does, unless it is `fresh`. All other jobs load afresh.
 */
export type Task =
    /** Events: `answer`. */
    | (Query & { readonly kind: "query"; readonly fresh?: boolean })
    /** Events: a `report` with the proof before each `answer`. */
    | (Query & { readonly kind: "why" })
    /** Events: one `report`, which is the account of a loop if the query loops. */
    | (Query & { readonly kind: "why_not" })
    /** Events: one `report`. Unlike `why_not`, it looks for a loop after the first answer too. */
    | (Query & { readonly kind: "loop" })
    /** Events: `question`, and at last a `report` with the verdict. */
    | (Query & { readonly kind: "why_wrong" })
    /** Events: one `tree`. The limits are those of docs/search-trees.md. */
    | (Query & { readonly kind: "tree"; readonly limits?: TreeLimits })
    /** Events: `step` and `answer`, through all the answers, with `paused` after `count` steps. */
    | (Query & { readonly kind: "step"; readonly count: number })
    /** Events: one `tests`, after the output and messages of run_tests/0. */
    | { readonly kind: "tests"; readonly program: Program }
    /** Events: one `findings`. No directive runs that `--check` would not run. */
    | { readonly kind: "check"; readonly program: Program }
    /** Events: one `report`. The topic is as for help/1: `append` or `append/3`. */
    | { readonly kind: "help"; readonly topic: string };

export interface TreeLimits {
    readonly depth?: number;
    readonly nodes?: number;
    readonly answers?: number;
}

export type Reply =
    | { readonly kind: "next" }
    | { readonly kind: "all" }
    /** A line of input, without its line break. */
    | { readonly kind: "line"; readonly text: string }
    | { readonly kind: "end_of_input" }
    | { readonly kind: "verdict"; readonly verdict: "yes" | "no" | "unsure" }
    | { readonly kind: "steps"; readonly count: number };

/** A line of one of the program's files. */
export interface Place {
    readonly file: string;
    readonly line: number;
    readonly column?: number;
}

/** The end is just after the last character. */
export interface Span {
    readonly line: number;
    readonly column: number;
    readonly end_line: number;
    readonly end_column: number;
}

/** A text is its pieces in a row. One with a place reads like `family.pl:2:14`, and is a link. */
export interface Piece {
    readonly text: string;
    readonly place?: Place;
}

/** As a message of docs/data.md. */
export interface Finding {
    readonly file: string | null;
    readonly line: number | null;
    readonly column: number | null;
    readonly end_line: number | null;
    readonly end_column: number | null;
    readonly severity: "error" | "warning" | "informational";
    readonly text: string;
    readonly notes: readonly string[];
    readonly helps: readonly string[];
    readonly fix: (Span & { readonly replacement: string }) | null;
}

/** A line as the terminal prints it, with its indentation as a depth and its place taken off. */
export interface ReportLine {
    readonly depth: number;
    readonly text: string;
    readonly place: Place | null;
}

/** As the search tree of docs/data.md. */
export interface TreeNode {
    readonly kind: "goals" | "success" | "failure" | "proved" | "cut" | "unexplored";
    /** Of the node's first goal, of the goal that failed, or of the cut. */
    readonly place: Place | null;
    /** The words on the edge that leads here, such as `line 2, X = s(N)`. May be empty. */
    readonly label: string;
    /** The clause that the edge chose. */
    readonly clause: Place | null;
    readonly lines: readonly string[];
    readonly children: readonly TreeNode[];
}

export interface Step {
    /** `clause`: the head at `place` has matched the goal. `cut`: a cut has run. */
    readonly port: "call" | "clause" | "exit" | "redo" | "fail" | "exception" | "cut";
    /** 1 for the goals of the query. */
    readonly depth: number;
    readonly goal: string;
    /** Null for a goal of the query. */
    readonly place: Place | null;
    /** The variables of the clause at `place`, or of the query. An unbound one has null. */
    readonly bindings: readonly { readonly name: string; readonly value: string | null }[];
}

export interface TestResult {
    readonly unit: string;
    readonly name: string;
    readonly place: Place | null;
    readonly outcome: "passed" | "failed" | "skipped";
}

export type Outcome =
    /** The job is complete. For a query, the last answer had no `more`. */
    | "done"
    /** There is no answer, or no further one: the terminal prints `false.` */
    | "false"
    /** A `message` has said what went wrong. */
    | "error"
    /** By halt/0,1. */
    | "halted"
    /** By `Job.stop`, by a newer job, or by abort/0. */
    | "stopped";

export type JobEvent =
    /** The program was consulted for this job. Any messages of loading came before. */
    | { readonly kind: "loaded" }
    | { readonly kind: "output"; readonly stream: "output" | "error"; readonly pieces: readonly Piece[] }
    /** An error or a warning: as data, and as the terminal prints it, line breaks and all. */
    | { readonly kind: "message"; readonly finding: Finding; readonly pieces: readonly Piece[] }
    /** The text is like `X = 1,\nY = 2` or `true`. After the reply `all`, it does not wait. */
    | { readonly kind: "answer"; readonly text: string; readonly more: boolean }
    | { readonly kind: "input" }
    /** The text may have several lines. */
    | { readonly kind: "question"; readonly text: string }
    | { readonly kind: "report"; readonly lines: readonly ReportLine[] }
    /** The remark says why the tree stops short, or is empty. `svg` is a file to download. */
    | { readonly kind: "tree"; readonly root: TreeNode; readonly remark: string; readonly svg: string }
    | { readonly kind: "step"; readonly step: Step }
    | { readonly kind: "paused" }
    | { readonly kind: "tests"; readonly results: readonly TestResult[] }
    | { readonly kind: "findings"; readonly findings: readonly Finding[] }
    /** The program has written this file. The editor's own text is never changed by that. */
    | { readonly kind: "file"; readonly name: string; readonly bytes: Uint8Array<ArrayBuffer> }
    | { readonly kind: "end"; readonly outcome: Outcome };

export interface Job {
    reply(reply: Reply): void;
    /** Ends the job, whatever it is doing, within about half a second. */
    stop(): void;
}

/**
 * One worker, which runs one job at a time: starting a job stops the one before. So the page keeps
 * one engine for the prompt, and another for `check` and `help`.
 *
 * Events come in batches, never from inside `start`, `reply` or `stop`. The worker runs only a
 * little ahead of the listener, so a flood of output cannot swamp the page.
 */
export interface Engine {
    /** Jobs may be started before this. It is rejected if the browser cannot run the engine. */
    readonly ready: Promise<void>;
    start(task: Task, listener: (events: readonly JobEvent[]) => void): Job;
}

// The rest passes between engine/client.ts and the worker.

export type ToWorker =
    | { readonly kind: "boot"; readonly module: WebAssembly.Module }
    | { readonly kind: "start"; readonly job: number; readonly task: Task }
    | { readonly kind: "reply"; readonly job: number; readonly reply: Reply }
    | { readonly kind: "stop"; readonly job: number }
    /** The page has shown a batch, and has room for another. */
    | { readonly kind: "shown" };

export type FromWorker =
    | { readonly kind: "ready" }
    | { readonly kind: "events"; readonly job: number; readonly events: readonly JobEvent[] };
