// prolog.ts: one instance of the WebAssembly module, which is one whole Prolog (see exports.c).
import type { Files } from "./files";
import { Clock, Memory, packed, systemImports } from "./system";

/** HornletStatus. */
export enum Status {
    True,
    False,
    Error,
    Halted,
    Limited,
    Paused,
    Waiting,
}

/** What a running command reads and writes. None of these may use the Prolog. */
export interface Surroundings {
    /** At most so many bytes, and none at the end of the input. Undefined: there are none yet. */
    read(capacity: number): Uint8Array | undefined;
    /** The bytes are only lent. False if they are lost. */
    write(stream: "output" | "error", bytes: Uint8Array): boolean;
    event(json: string, text: string | undefined): void;
    reply(): number | undefined;
}

interface Exports {
    readonly memory: WebAssembly.Memory;
    _initialize(): void;
    create(iso: number): number;
    allocate(bytes: number): number;
    open(words: number, count: number): number;
    run(inferences: number): Status;
    exit_status(): number;
    close(): void;
}

const outputStream = 1;
const readLater = -2;

/** What emcc's code expects: a notice of growth, and a register for the value of a longjmp. */
function compilerImports(): WebAssembly.ModuleImports {
    let register = 0;
    return {
        emscripten_notify_memory_growth: () => undefined,
        setTempRet0: (value: number) => (register = value),
        getTempRet0: () => register,
    };
}

export class Prolog {
    private readonly exports: Exports;
    private readonly memory = new Memory(() => this.exports.memory.buffer);
    private readonly clock = new Clock();
    private surroundings: Surroundings | undefined;

    constructor(module: WebAssembly.Module, files: Files, iso = false) {
        const imports = {
            system: systemImports(this.memory, files, this.clock),
            client: this.clientImports(),
            env: compilerImports(),
        };
        this.exports = new WebAssembly.Instance(module, imports).exports as unknown as Exports;
        this.exports._initialize();
        if (!this.clock.time(() => this.exports.create(Number(iso)))) throw new Error("out of memory");
    }

    /** Starts what the command `hornlet` would do for these words, of which none has a NUL. */
    open(words: readonly string[], surroundings: Surroundings): void {
        this.surroundings = surroundings;
        const bytes = packed(words);
        const address = this.exports.allocate(bytes.length + 1);
        if (address) this.memory.bytes(address).set(bytes);
        if (!address || !this.exports.open(address, words.length)) throw new Error("out of memory");
    }

    run(inferences: number): Status {
        return this.clock.time(() => this.exports.run(inferences));
    }

    /** For how long the last slice has asked to sleep. */
    get napSeconds(): number {
        return this.clock.secondsAhead;
    }

    get exitStatus(): number {
        return this.exports.exit_status();
    }

    /** Ends the command, and runs its cleanups. */
    close(): void {
        this.clock.time(() => {
            this.exports.close();
        });
    }

    private clientImports(): WebAssembly.ModuleImports {
        let text: string | undefined;
        return {
            read: (address: number, capacity: number) => {
                const bytes = this.surroundings?.read(capacity);
                if (bytes) this.memory.bytes(address).set(bytes);
                return bytes?.length ?? readLater;
            },
            write: (stream: number, address: number, length: number) =>
                this.surroundings?.write(stream === outputStream ? "output" : "error", this.memory.bytes(address, length)),
            text: (address: number) => (text = this.memory.text(address)),
            event: (address: number) => {
                this.surroundings?.event(this.memory.text(address), text);
                text = undefined;
            },
            reply: () => this.surroundings?.reply() ?? -1,
        };
    }
}
