// session.ts: one job's talk with prelude/page, whose events it completes and whose waits it ends.
import type { Finding, JobEvent, Outcome, Reply, Task } from "../protocol";
import type { Outbox } from "./outbox";
import type { Surroundings } from "./prolog";
import type { Linker } from "./texts";

/** The events of prelude/page/page_events.pl. Those of the protocol may still lack their text. */
type Sent =
    | Extract<JobEvent, { kind: "loaded" | "answer" | "question" | "tree" | "step" | "paused" | "tests" | "end" }>
    | { readonly kind: "message"; readonly finding: Finding }
    | { readonly kind: "report" };

type Wait = "answer" | "input" | "question" | "paused";

const verdicts = ["yes", "no", "unsure"];
const encoder = new TextEncoder();

/** The command line that prelude/page/page_jobs.pl takes. */
export function commandWords(task: Task, loads: boolean): string[] {
    const text = task.kind === "help" ? task.topic : "query" in task ? task.query : "";
    const limits = task.kind === "tree" ? task.limits : task.kind === "step" ? { count: task.count } : {};
    const options = Object.entries<number | undefined>({ ...limits }).flatMap(([name, count]) =>
        count === undefined ? [] : `${name}(${Math.trunc(count)})`,
    );
    const files = loads && "program" in task ? task.program.consult : [];
    const words = ["--page", task.kind, text, `[${options.join()}]`, loads ? "load" : "keep", ...files];
    return words.map((word) => word.replaceAll("\0", "\u2400"));
}

export class Session implements Surroundings {
    /** The reply without which the job cannot go on. */
    waitsFor: Wait | undefined;
    outcome: Outcome | undefined;
    hasLoaded = false;
    private answer: number | undefined;
    private wantsAll: boolean;
    private typed: Uint8Array | undefined;
    /** Only a check gathers its messages, and it has nobody to read from or write to. */
    private readonly findings: Finding[] | undefined;

    constructor(
        task: Task,
        private readonly linker: Linker,
        private readonly outbox: Outbox,
    ) {
        this.findings = task.kind === "check" ? [] : undefined;
        this.wantsAll = task.kind === "step";
    }

    read(capacity: number): Uint8Array | undefined {
        if (this.findings) return new Uint8Array(0);
        const bytes = this.typed?.subarray(0, capacity);
        this.typed = this.typed && this.typed.length > capacity ? this.typed.subarray(capacity) : undefined;
        return bytes;
    }

    write(stream: "output" | "error", bytes: Uint8Array): boolean {
        return this.findings !== undefined || this.outbox.write(stream, bytes);
    }

    event(json: string, text = ""): void {
        const event = JSON.parse(json) as Sent;
        switch (event.kind) {
            case "end":
                this.outcome = event.outcome;
                break;
            case "message":
                if (this.findings) this.findings.push(event.finding);
                else this.outbox.add({ ...event, pieces: this.linker.pieces(text) });
                break;
            case "report":
                this.outbox.add({ ...event, lines: this.linker.lines(text) });
                break;
            case "tree":
                this.outbox.add({ ...event, svg: text });
                break;
            case "answer":
                this.outbox.add({ ...event, text });
                if (event.more && this.wantsAll) this.answer = 0;
                else if (event.more) this.waitsFor = "answer";
                break;
            case "question":
                this.outbox.add({ ...event, text });
                this.waitsFor = "question";
                break;
            default:
                this.outbox.add(event);
                if (event.kind === "paused") this.waitsFor = "paused";
                this.hasLoaded ||= event.kind === "loaded";
        }
    }

    reply(): number | undefined {
        const answer = this.answer;
        this.answer = undefined;
        return answer;
    }

    askForInput(): void {
        this.waitsFor = "input";
        this.outbox.add({ kind: "input" });
    }

    take(reply: Reply): void {
        if (this.waitsFor === "answer" && (reply.kind === "next" || reply.kind === "all")) {
            this.wantsAll = reply.kind === "all";
            this.answer = 0;
        } else if (this.waitsFor === "input" && (reply.kind === "line" || reply.kind === "end_of_input")) {
            this.typed = encoder.encode(reply.kind === "line" ? `${reply.text}\n` : "");
        } else if (this.waitsFor === "question" && reply.kind === "verdict") {
            this.answer = verdicts.indexOf(reply.verdict);
        } else if (this.waitsFor === "paused" && reply.kind === "steps") {
            this.answer = Math.min(Math.max(reply.count, 1), 2 ** 30);
        } else {
            return;
        }
        this.waitsFor = undefined;
    }

    /** The events that only the end of the job brings. */
    conclude(): void {
        if (this.findings) this.outbox.add({ kind: "findings", findings: this.findings });
    }
}
