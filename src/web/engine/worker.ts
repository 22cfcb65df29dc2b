// worker.ts: the worker's entry point.
import type { FromWorker, ToWorker } from "../protocol";
import { Runner } from "./runner";

const turns = new MessageChannel();
let runner: Runner | undefined;

function post(message: FromWorker): void {
    postMessage(message);
}

/** A timer would be held back by some milliseconds each time. */
function soon(work: () => void): void {
    turns.port1.onmessage = work;
    turns.port2.postMessage(undefined);
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
    if (data.kind === "boot") {
        runner = new Runner(data.module, post, soon);
        post({ kind: "ready" });
    } else {
        runner?.receive(data);
    }
});
