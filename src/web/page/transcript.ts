// transcript.ts: the runs so far, of which only the last can still be going.
import type { Engine } from "../protocol";
import { onClick, part, returnToPrompt } from "./dom";
import { Run, type RunHost, type RunTask } from "./run";
import type { Workspace } from "./workspace";

const MOST_RUNS = 30;

export class Transcript implements RunHost {
    current: Run | undefined;
    /** Whether the next query is to forget what earlier ones asserted. */
    private fresh = false;
    private readonly view = part("transcript", HTMLElement);
    private readonly runs = part("runs", HTMLElement);
    private readonly stopper = onClick("stop", () => this.current?.stop());

    constructor(
        readonly engine: Engine,
        readonly workspace: Workspace,
    ) {
        onClick("clear", () => {
            this.clear();
        });
        workspace.addEventListener("open", () => {
            this.clear();
        });
    }

    start(task: RunTask): void {
        this.workspace.light(null);
        this.current = new Run(this, task.kind === "query" ? { ...task, fresh: this.fresh } : task);
        if (task.kind === "query") this.fresh = false;
        this.stopper.disabled = false;
        this.runs.append(this.current.root);
        if (this.runs.childElementCount > MOST_RUNS) this.runs.firstElementChild?.remove();
        this.view.scrollTop = this.view.scrollHeight;
        this.view.scrollIntoView({ block: "nearest" });
        this.current.stepper?.forward.focus({ preventScroll: true });
    }

    update(change: () => void): void {
        const { scrollTop, scrollHeight, clientHeight } = this.view;
        change();
        if (scrollTop + clientHeight > scrollHeight - 40)
            this.view.scrollTop = this.view.scrollHeight;
        const isIdle = !this.current || this.current.state === "ended";
        if (isIdle && document.activeElement === this.stopper) returnToPrompt();
        this.stopper.disabled = isIdle;
    }

    private clear(): void {
        this.current?.stop();
        this.runs.replaceChildren();
        this.workspace.light(null);
        this.fresh = true;
    }
}
