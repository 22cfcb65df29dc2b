// outbox.ts: a job's events on their way to the page, which takes only a few batches at a time.
import type { JobEvent } from "../protocol";
import type { Linker } from "./texts";

type Stream = "output" | "error";

/** Output is kept as plain text until it is sent, so that the next can be joined to it. */
type Item = JobEvent | { readonly kind: "text"; readonly stream: Stream; text: string };

const batchesAhead = 4;
const batchSize = 32768;
/** An event counts as this many characters. */
const eventSize = 128;
/** A slice cannot be made to wait, so one built-in could otherwise fill all memory. */
const mostSize = 32 << 20;

function sizeOf(item: Item): number {
    return item.kind === "text" ? item.text.length : eventSize;
}

export class Outbox {
    private items: Item[] = [];
    private size = 0;
    private room = batchesAhead;
    private readonly decoders = {
        output: new TextDecoder("utf-8", { ignoreBOM: true }),
        error: new TextDecoder("utf-8", { ignoreBOM: true }),
    };

    constructor(
        private readonly linker: Linker,
        private readonly post: (events: JobEvent[]) => void,
    ) {}

    /** The job should rest until the page has caught up. */
    get isFull(): boolean {
        return this.size >= batchSize;
    }

    get isEmpty(): boolean {
        return this.items.length === 0;
    }

    add(event: JobEvent): void {
        this.items.push(event);
        this.size += eventSize;
    }

    /** False if there is no room for it. */
    write(stream: Stream, bytes: Uint8Array): boolean {
        if (this.size + bytes.length > mostSize) return false;
        for (let start = 0; start < bytes.length; start += batchSize) {
            const text = this.decoders[stream].decode(bytes.subarray(start, start + batchSize), { stream: true });
            const last = this.items.at(-1);
            if (last?.kind === "text" && last.stream === stream && last.text.length < batchSize) last.text += text;
            else this.items.push({ kind: "text", stream, text });
            this.size += text.length;
        }
        // The worker may be ended in a long built-in, and what came before should be seen.
        if (this.room > 1) this.flush();
        return true;
    }

    flush(): void {
        for (; this.room > 0 && this.items.length > 0; this.room--) this.post(this.takeBatch());
    }

    noteShown(): void {
        this.room++;
        this.flush();
    }

    /** Drops what lies beyond the next batch, and lets the rest go without waiting. */
    cutShort(): void {
        if (this.items.length > 0) this.post(this.takeBatch());
        this.items = [];
        this.size = 0;
        this.room = batchesAhead;
    }

    private takeBatch(): JobEvent[] {
        const rest = this.size - 2 * batchSize;
        const batch: JobEvent[] = [];
        for (const item of this.items) {
            if (this.size <= rest) break;
            this.size -= sizeOf(item);
            batch.push(
                item.kind === "text" ? { kind: "output", stream: item.stream, pieces: this.linker.pieces(item.text) } : item,
            );
        }
        this.items.splice(0, batch.length);
        return batch;
    }
}
