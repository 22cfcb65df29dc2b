// client.ts: the page's end of an engine. It makes the worker, and makes another if that one dies
// or does not answer Stop, as inside one long built-in.
import type { Engine, FromWorker, Job, JobEvent, Outcome, Task, ToWorker } from "../protocol";
import { compileEngine, workerScript } from "./embedded";
import { failure } from "./texts";

const patienceMilliseconds = 400;

interface Started {
    readonly number: number;
    readonly task: Task;
    readonly listener: (events: readonly JobEvent[]) => void;
    stopped: boolean;
}

/** What the engines of a page share. */
let parts: Promise<{ module: WebAssembly.Module; script: string }> | undefined;

async function loadParts() {
    const script = URL.createObjectURL(new Blob([workerScript()], { type: "text/javascript" }));
    return { module: await compileEngine(), script };
}

class WorkerEngine implements Engine {
    readonly ready = this.boot();
    private worker: Worker | undefined;
    private booting: Promise<void> | undefined = this.ready;
    /** The jobs that have not ended. Only the first can have been given to the worker. */
    private readonly jobs: Started[] = [];
    private running: Started | undefined;
    private backstop: ReturnType<typeof setTimeout> | undefined;
    private count = 0;

    start(task: Task, listener: Started["listener"]): Job {
        for (const older of this.jobs) this.stop(older);
        const job = { number: ++this.count, task, listener, stopped: false };
        this.jobs.push(job);
        void this.advance();
        return {
            reply: (reply) => {
                if (job === this.running) this.send({ kind: "reply", job: job.number, reply });
            },
            stop: () => {
                this.stop(job);
            },
        };
    }

    private async boot(): Promise<void> {
        const { module, script } = await (parts ??= loadParts());
        const worker = new Worker(script);
        this.worker = worker;
        await new Promise<void>((resolve, reject) => {
            worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
                if (data.kind === "ready") resolve();
                else if (worker === this.worker) this.receive(data.job, data.events);
            };
            worker.onerror = (event) => {
                event.preventDefault();
                reject(new Error(event.message));
                if (worker === this.worker) this.abandon([failure(event.message)], "error");
            };
            this.send({ kind: "boot", module });
        });
    }

    private send(message: ToWorker): void {
        this.worker?.postMessage(message);
    }

    /** Gives the worker the next job, if it is free. */
    private async advance(): Promise<void> {
        if (this.jobs.length === 0) return;
        let problem: JobEvent | undefined;
        try {
            await (this.booting ??= this.boot());
        } catch (error) {
            problem = failure(error);
        }
        const job = this.jobs[0];
        if (!job || this.running) return;
        this.running = job;
        if (problem) this.receive(job.number, [problem, { kind: "end", outcome: "error" }]);
        else if (job.stopped) this.receive(job.number, [{ kind: "end", outcome: "stopped" }]);
        else this.send({ kind: "start", job: job.number, task: job.task });
    }

    private stop(job: Started): void {
        if (job.stopped) return;
        job.stopped = true;
        if (job !== this.running) return;
        this.send({ kind: "stop", job: job.number });
        this.backstop = setTimeout(() => {
            this.abandon([], "stopped");
        }, patienceMilliseconds);
    }

    private abandon(events: readonly JobEvent[], outcome: Outcome): void {
        this.worker?.terminate();
        this.worker = this.booting = undefined;
        if (this.running) this.receive(this.running.number, [...events, { kind: "end", outcome }]);
    }

    private receive(number: number, events: readonly JobEvent[]): void {
        const job = this.running;
        if (job?.number !== number) return;
        if (events.at(-1)?.kind === "end") {
            clearTimeout(this.backstop);
            this.jobs.shift();
            this.running = undefined;
            void this.advance();
        } else {
            // From a timer, so that the browser can first draw the batch and take a key.
            setTimeout(() => {
                if (job === this.running) this.send({ kind: "shown" });
            });
        }
        job.listener(events);
    }
}

export function createEngine(): Engine {
    return new WorkerEngine();
}
