// checking.ts: checks the text as it is typed, marks the findings in the editor, and lists them
// under it.
import type { Engine, Finding, Program, Span } from "../protocol";
import { button, counted, element, part, type Child } from "./dom";
import type { Editor, Mark } from "./editor";
import { placeLink } from "./reports";
import type { Workspace } from "./workspace";

const PAUSE_MILLISECONDS = 350;
/** A hook of expansion can loop. */
const PATIENCE_MILLISECONDS = 20_000;
const MOST_LISTED = 100;

function offsets(editor: Editor, span: Span): [number, number] {
    return [
        editor.offsetOf(span.line, span.column),
        editor.offsetOf(span.end_line, span.end_column),
    ];
}

function markOf(editor: Editor, finding: Finding): Mark[] {
    const { line, severity, text } = finding,
        column = finding.column ?? 1;
    if (line === null) return [];
    const span = {
        line,
        column,
        end_line: finding.end_line ?? line,
        end_column: finding.end_column ?? column,
    };
    const [start, end] = offsets(editor, span);
    return [{ start, end, kind: severity, title: text }];
}

/** The messages quote code between backquotes. */
function withCode(text: string): Child[] {
    return text
        .split(/(`[^`]+`)/)
        .map((piece, index) => (index % 2 ? element("code", {}, [piece]) : piece));
}

function summary(findings: readonly Finding[]): string {
    const counts = Object.entries({
        error: "error",
        warning: "warning",
        informational: "note",
    }).flatMap(([kind, noun]) => {
        const count = findings.filter(({ severity }) => severity === kind).length;
        return count > 0 ? [counted(count, noun)] : [];
    });
    return counts.join(", ") || "No problems";
}

export class Checker {
    private readonly list = part("findings", HTMLElement);
    private readonly status = part("checked", HTMLElement);
    /** The program that the list is for, or is about to be for, as JSON. */
    private subject = "";
    private listed: readonly Finding[] = [];
    private timer: number | undefined;

    constructor(
        private readonly engine: Engine,
        private readonly workspace: Workspace,
    ) {
        workspace.addEventListener("open", () => {
            clearTimeout(this.timer);
            this.subject = "";
            this.list.replaceChildren();
            this.report("", "Checking…");
        });
        workspace.addEventListener("change", () => {
            // Checking runs hooks of expansion, and a link must run nothing by being opened.
            if (workspace.entry.origin !== "link") this.schedule();
            else if (this.subject === "") this.report("", "Not checked until you edit or run it");
        });
    }

    schedule(): void {
        const program = this.workspace.forEngine(),
            subject = JSON.stringify(program);
        if (subject === this.subject) {
            // An edit wipes the editor's marks, even if it leaves the same text.
            if (!this.list.inert) this.markEditors();
            return;
        }
        this.subject = subject;
        // The old list stays, so that the page does not jump, but its places and fixes may be wrong
        // now.
        this.list.inert = true;
        clearTimeout(this.timer);
        this.timer = setTimeout(() => {
            this.check(program, subject);
        }, PAUSE_MILLISECONDS);
    }

    private check(program: Program, subject: string): void {
        let found: readonly Finding[] | undefined,
            tooLong = false;
        const job = this.engine.start({ kind: "check", program }, (events) => {
            for (const event of events) {
                if (event.kind === "findings") found = event.findings;
                if (event.kind !== "end") continue;
                clearTimeout(limit);
                if (subject !== this.subject) return;
                // Help shares this engine, and may have taken its turn.
                if (event.outcome === "stopped" && !tooLong)
                    this.timer = setTimeout(() => {
                        this.check(program, subject);
                    }, PAUSE_MILLISECONDS);
                else this.show(found);
            }
        });
        const limit = setTimeout(() => {
            tooLong = true;
            job.stop();
        }, PATIENCE_MILLISECONDS);
    }

    private report(kind: string, text: string): void {
        this.status.className = kind;
        if (this.status.textContent !== text) this.status.textContent = text;
    }

    private markEditors(): void {
        for (const [name, editor] of this.workspace.editors) {
            const findings = this.listed.filter(({ file }) => file === name);
            editor.mark(findings.flatMap((finding) => markOf(editor, finding)));
        }
    }

    private show(findings: readonly Finding[] | undefined): void {
        this.listed = findings?.slice(0, MOST_LISTED) ?? [];
        this.markEditors();
        this.list.replaceChildren(...this.listed.map((finding) => this.item(finding)));
        this.list.inert = false;
        const worst = ["error", "warning"].find((kind) =>
            findings?.some(({ severity }) => severity === kind),
        );
        if (findings) this.report(worst ?? "clean", summary(findings));
        else this.report("warning", "The check did not finish");
    }

    private item(finding: Finding): HTMLElement {
        const { file, line, column, severity, text, notes, helps, fix } = finding;
        const words = element("div", {}, [
            element("p", {}, [
                element("strong", {}, [severity === "informational" ? "note: " : `${severity}: `]),
                ...withCode(text),
            ]),
            ...[
                ...notes.map((note) => `note: ${note}`),
                ...helps.map((help) => `help: ${help}`),
            ].map((remark) => element("p", { class: "remark" }, withCode(remark))),
        ]);
        const item = element("li", { class: severity }, [words]);
        if (file === null || line === null || !this.workspace.editors.has(file)) return item;
        item.append(placeLink({ file, line, column: column ?? 1 }, this.workspace));
        if (fix)
            item.append(
                button(
                    "Fix",
                    () => {
                        const editor = this.workspace.editorOf(file);
                        editor?.replace(...offsets(editor, fix), fix.replacement);
                    },
                    { "aria-label": `Fix line ${line}` },
                ),
            );
        return item;
    }
}
