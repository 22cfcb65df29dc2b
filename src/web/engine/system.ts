// system.ts: the clock and the files, as src/platform/wasm.c imports them.
import { Cause, type Entry, FileError, type Files, resolve } from "./files";

const mostOpenFiles = 1000;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** An instance's memory. A view of it is good only until it next grows. */
export class Memory {
    constructor(private readonly buffer: () => ArrayBuffer) {}

    bytes(address: number, length?: number): Uint8Array<ArrayBuffer> {
        return new Uint8Array(this.buffer(), address, length);
    }

    text(address: number): string {
        const rest = this.bytes(address);
        return decoder.decode(rest.subarray(0, rest.indexOf(0)));
    }
}

/** Each text in UTF-8, with a NUL after it. */
export function packed(texts: readonly string[]): Uint8Array {
    return encoder.encode(texts.map((text) => `${text}\0`).join(""));
}

/** A worker cannot block. So a nap only puts this clock ahead, and the next slice waits for it. */
export class Clock {
    private napEnd = 0;
    private earlierMilliseconds = 0;
    private start = 0;

    get busySeconds(): number {
        return (this.earlierMilliseconds + performance.now() - this.start) / 1000;
    }

    get steadySeconds(): number {
        return Math.max(performance.now() / 1000, this.napEnd);
    }

    get secondsAhead(): number {
        return Math.max(this.napEnd - performance.now() / 1000, 0);
    }

    nap(seconds: number): void {
        this.napEnd = this.steadySeconds + seconds;
    }

    time<Result>(work: () => Result): Result {
        this.start = performance.now();
        const result = work();
        this.earlierMilliseconds += performance.now() - this.start;
        return result;
    }
}

interface OpenFile {
    readonly entry: Entry;
    readonly appends: boolean;
    offset: number;
}

type Call = (first: number, second: number, third: number) => number;

/** C hears of a FileError as its negative cause. */
function reporting(call: Call): Call {
    return (first, second, third) => {
        try {
            return call(first, second, third);
        } catch (error) {
            if (error instanceof FileError) return error.reason;
            throw error;
        }
    };
}

function fileCalls(memory: Memory, files: Files): Record<string, Call> {
    const opened = new Map<number, OpenFile>();
    let count = 0;

    function numbered(number: number): OpenFile {
        const file = opened.get(number);
        if (!file) throw new FileError(Cause.Invalid);
        return file;
    }

    /** The mode is that of fopen. */
    function open(path: string, mode: string): number {
        if (opened.size >= mostOpenFiles) return Cause.TooManyOpen;
        const isNew = mode.includes("x") || !(mode.startsWith("r") || path === "" || files.has(path));
        const entry = isNew ? files.create(path, false) : files.find(path);
        if (entry.isFolder && mode !== "r") return Cause.IsFolder;
        if (mode.startsWith("w")) files.truncate(entry);
        opened.set(++count, { entry, appends: mode.startsWith("a"), offset: 0 });
        return count;
    }

    return {
        open: (path, mode) => open(memory.text(path), memory.text(mode)),
        close: (number) => (opened.delete(number) ? 0 : Cause.Invalid),
        read(number, address, capacity) {
            const file = numbered(number);
            if (file.entry.isFolder) return Cause.IsFolder;
            const bytes = file.entry.bytes.subarray(file.offset, file.offset + capacity);
            memory.bytes(address).set(bytes);
            file.offset += bytes.length;
            return bytes.length;
        },
        write(number, address, length) {
            const file = numbered(number);
            if (file.appends) file.offset = file.entry.length;
            files.write(file.entry, file.offset, memory.bytes(address, length));
            file.offset += length;
            return length;
        },
        seek(number, distance, origin) {
            const file = numbered(number);
            const offset = distance + ([0, file.offset, file.entry.length][origin] ?? NaN);
            return offset >= 0 && offset < 2 ** 31 ? (file.offset = offset) : Cause.Invalid;
        },
        is_folder: (path) => Number(files.find(memory.text(path)).isFolder),
        modified: (path) => files.find(memory.text(path)).modified / 1000,
        canonical(path, address, capacity) {
            const name = packed([resolve(memory.text(path)) || "/"]);
            if (!files.has(memory.text(path)) || name.length > capacity) return Cause.Missing;
            memory.bytes(address).set(name);
            return 0;
        },
        make_folder(path) {
            files.create(memory.text(path), true);
            return 0;
        },
        list(path, address, capacity) {
            const names = packed([".", "..", ...files.list(memory.text(path))]);
            memory.bytes(address).set(names.subarray(0, capacity));
            return names.length;
        },
        remove(path) {
            files.remove(memory.text(path));
            return 0;
        },
        rename(from, to) {
            files.rename(memory.text(from), memory.text(to));
            return 0;
        },
    };
}

export function systemImports(memory: Memory, files: Files, clock: Clock): WebAssembly.ModuleImports {
    const calls = Object.entries(fileCalls(memory, files));
    return {
        ...Object.fromEntries(calls.map(([name, call]) => [name, reporting(call)])),
        wall_seconds: () => Date.now() / 1000,
        steady_seconds: () => clock.steadySeconds,
        busy_seconds: () => clock.busySeconds,
        nap: clock.nap.bind(clock),
    };
}
