// prompt.ts: the query's field, with its history and its keys, and the buttons that run it.
import { onClick, part } from "./dom";
import { announce } from "./notices";
import type { RunTask } from "./run";
import { changeSettings, settings } from "./storage";
import type { Transcript } from "./transcript";
import type { Workspace } from "./workspace";

const TOOLS = ["query", "tree", "step", "why", "why_not", "loop", "why_wrong", "tests"] as const;
const MOST_REMEMBERED = 200;
const LONGEST_REMEMBERED = 2000;

export class Prompt {
    private readonly field = part("query", HTMLTextAreaElement);
    private history = settings().history;
    /**
     * While the arrows are in use: the history and then the unfinished query, and which is shown.
     */
    private browsing: { queries: string[]; index: number } | undefined;

    constructor(
        private readonly transcript: Transcript,
        private readonly workspace: Workspace,
        private readonly onRun: () => void,
    ) {
        for (const kind of TOOLS)
            onClick(`run-${kind}`, () => {
                this.run(kind);
            });
        onClick("older", () => {
            this.recall(-1);
        });
        this.field.addEventListener("keydown", (event) => {
            this.pressInField(event);
        });
        this.field.addEventListener("input", (event) => {
            if (event.isTrusted) this.browsing = undefined;
            this.resize();
        });
        addEventListener("keydown", (event) => {
            this.pressAnywhere(event);
        });
        addEventListener("resize", () => {
            this.resize();
        });
        workspace.addEventListener("open", () => {
            this.browsing = undefined;
            this.resize();
        });
        workspace.addEventListener("change", () => {
            part("consulted", HTMLElement).textContent =
                `Queries run on ${workspace.forEngine().consult.join()}`;
        });
    }

    private resize(): void {
        this.field.style.height = "0";
        this.field.style.height = `${this.field.scrollHeight}px`;
    }

    private run(kind: RunTask["kind"]): void {
        const query = this.field.value.trim().replace(/^\?-\s*/, "");
        if (query === "" && kind !== "tests") {
            announce("Type a query first.");
            this.field.focus();
            return;
        }
        const program = this.workspace.forEngine();
        if (kind !== "tests") this.remember(query);
        // The query stays for the other tools, and typing replaces it.
        if (document.activeElement === this.field) this.field.select();
        this.transcript.start(
            kind === "tests"
                ? { kind, program }
                : kind === "step"
                  ? { kind, program, query, count: 1 }
                  : { kind, program, query },
        );
        this.onRun();
    }

    private remember(query: string): void {
        // The stored history has other tabs' queries, and this one serves if there is no storage.
        const known = new Set([...this.history, ...settings().history]);
        known.delete(query);
        this.history = [...known, query].slice(-MOST_REMEMBERED);
        this.browsing = undefined;
        changeSettings({
            history: this.history.filter(({ length }) => length <= LONGEST_REMEMBERED),
        });
        this.workspace.keepQuery();
    }

    private recall(direction: number): void {
        const older = this.history.filter((query) => query !== this.field.value.trim());
        this.browsing ??= { queries: [...older, this.field.value], index: older.length };
        const query = this.browsing.queries[this.browsing.index + direction];
        if (query === undefined) return;
        this.browsing.index += direction;
        this.field.value = query;
        this.field.dispatchEvent(new Event("input"));
    }

    private pressInField(event: KeyboardEvent): void {
        if (event.isComposing || event.shiftKey || event.ctrlKey || event.metaKey || event.altKey)
            return;
        const { value, selectionStart, selectionEnd } = this.field;
        if (event.key === "Enter") this.run("query");
        else if (event.key === "ArrowUp" && !value.slice(0, selectionStart).includes("\n"))
            this.recall(-1);
        else if (event.key === "ArrowDown" && !value.slice(selectionEnd).includes("\n"))
            this.recall(1);
        else return;
        event.preventDefault();
    }

    /** Whether a key would go into some text, other than in place of the whole query. */
    private isTyping(target: EventTarget | null): boolean {
        if (target === this.field)
            return this.field.selectionEnd - this.field.selectionStart < this.field.value.length;
        return target instanceof HTMLTextAreaElement || target instanceof HTMLInputElement;
    }

    private pressAnywhere(event: KeyboardEvent): void {
        if (event.isComposing || document.querySelector("dialog[open]")) return;
        const run = this.transcript.current,
            { key, target } = event;
        const isInEditor = event.composedPath().includes(part("editors", HTMLElement));
        if (key === "Enter" && (event.ctrlKey || event.metaKey)) this.run("query");
        else if (key === "Escape" && !isInEditor) run?.stop();
        else if ((key === ";" || key === "*") && run && !this.isTyping(target)) {
            // No query starts with these, so one that comes too late must not replace the query.
            if (run.state === "more") run.more(key === ";" ? "next" : "all");
        } else return;
        event.preventDefault();
    }
}
