// runner.ts: the worker's work. It runs a job in slices, and hears the page between them.
import type { FromWorker, Outcome, Program, Task, ToWorker } from "../protocol";
import { Files } from "./files";
import { Outbox } from "./outbox";
import { Prolog, Status } from "./prolog";
import { commandWords, Session } from "./session";
import { failure, Linker } from "./texts";

const sliceInferences = 20000;
const turnMilliseconds = 15;

interface Job {
    readonly number: number;
    readonly outbox: Outbox;
    readonly session: Session;
    /** The program that the job loads, if later queries may keep it. */
    readonly loading: string | undefined;
    hasEnded: boolean;
}

function canGoOn(job: Job): boolean {
    return !job.hasEnded && !job.session.waitsFor && !job.outbox.isFull;
}

export class Runner {
    private readonly files = new Files();
    private editorNames: readonly string[] = [];
    private prolog: Prolog | undefined;
    /** The program that this Prolog has loaded whole, as JSON. */
    private loaded: string | undefined;
    private job: Job | undefined;
    private isTurnDue = false;

    /** `soon` calls its function after any messages that have come. */
    constructor(
        private readonly module: WebAssembly.Module,
        private readonly post: (message: FromWorker) => void,
        private readonly soon: (work: () => void) => void,
    ) {}

    receive(message: Exclude<ToWorker, { kind: "boot" }>): void {
        const job = this.job;
        if (message.kind === "start") this.start(message.job, message.task);
        else if (message.kind === "shown") job?.outbox.noteShown();
        else if (message.job !== job?.number) return;
        else if (message.kind === "reply") job.session.take(message.reply);
        else this.stop(job);
        this.planTurn();
    }

    private start(number: number, task: Task): void {
        const program = "program" in task ? task.program : undefined;
        const text = JSON.stringify(program);
        const keeps = program ? task.kind === "query" && !task.fresh && text === this.loaded : !!this.prolog;
        const linker = new Linker(program?.files.map((file) => file.name) ?? []);
        const outbox = new Outbox(linker, (events) => {
            this.post({ kind: "events", job: number, events });
        });
        const session = new Session(task, linker, outbox);
        const job = { number, outbox, session, loading: task.kind === "query" ? text : undefined, hasEnded: false };
        this.job = job;
        this.guarded(job, () => {
            if (!keeps) this.forget();
            if (!keeps && program) this.store(program);
            this.prolog ??= new Prolog(this.module, this.files);
            this.prolog.open(commandWords(task, !keeps && !!program), session);
        });
    }

    /** The files that programs have written stay, unless the editor has one of that name. */
    private store(program: Program): void {
        for (const name of this.editorNames) {
            if (this.files.has(name) && !this.files.find(name).isFolder) this.files.remove(name);
        }
        this.editorNames = program.files.map((file) => file.name);
        for (const file of program.files) this.files.put(file.name, new TextEncoder().encode(file.text));
    }

    private forget(): void {
        this.prolog = this.loaded = undefined;
    }

    private planTurn(): void {
        const job = this.job;
        if (this.isTurnDue || !job || !canGoOn(job)) return;
        this.isTurnDue = true;
        const seconds = this.prolog?.napSeconds ?? 0;
        if (seconds > 0) setTimeout(this.takeTurn.bind(this), seconds * 1000);
        else this.soon(this.takeTurn.bind(this));
    }

    private takeTurn(): void {
        this.isTurnDue = false;
        const { job, prolog } = this;
        if (!job || !prolog || !canGoOn(job)) return;
        this.guarded(job, () => {
            const end = performance.now() + turnMilliseconds;
            let status: Status;
            do status = prolog.run(sliceInferences);
            while (status === Status.Paused && !prolog.napSeconds && canGoOn(job) && performance.now() < end);
            if (status === Status.Waiting) job.session.askForInput();
            else if (status !== Status.Paused) this.finish(job, status);
        });
        job.outbox.flush();
        this.planTurn();
    }

    /** After halt/1 or a full memory, the next query starts afresh, as it would in a terminal. */
    private finish(job: Job, status: Status): void {
        this.prolog?.close();
        if (job.session.hasLoaded) this.loaded = job.loading;
        if (!job.session.outcome) this.forget();
        if (status === Status.Error) job.outbox.add(failure("it could not report an error"));
        job.session.conclude();
        this.end(job, job.session.outcome ?? (status === Status.Halted ? "halted" : "error"));
    }

    /** A job that has ended may still have much output on its way. */
    private stop(job: Job): void {
        if (job.hasEnded && job.outbox.isEmpty) return;
        job.outbox.cutShort();
        this.guarded(job, () => {
            if (!job.hasEnded) this.prolog?.close();
            if (!job.hasEnded && job.session.hasLoaded) this.loaded = job.loading;
            this.end(job, "stopped");
        });
    }

    private end(job: Job, outcome: Outcome): void {
        job.hasEnded = true;
        for (const file of this.files.takeWritten()) job.outbox.add({ kind: "file", ...file });
        job.outbox.add({ kind: "end", outcome });
        job.outbox.flush();
    }

    /** A trap leaves the instance in no known state. */
    private guarded(job: Job, work: () => void): void {
        try {
            work();
        } catch (error) {
            this.forget();
            job.outbox.add(failure(error));
            this.end(job, "error");
        }
    }
}
