// files.ts: a small file system in memory, for the editor's files and those that a program writes.

/** In the order of `causes` in src/platform/wasm.c. */
export enum Cause {
    Missing = -1,
    Exists = -2,
    IsFolder = -3,
    NotEmpty = -4,
    NoSpace = -5,
    Invalid = -6,
    TooManyOpen = -7,
}

export class FileError extends Error {
    constructor(readonly reason: Cause) {
        super(Cause[reason]);
    }
}

export const home = "/program";

const mostBytes = 64 << 20;
const bytesPerName = 1024;

export class Entry {
    /** Longer than the file, so that it can grow. */
    store = new Uint8Array(0);
    length = 0;
    modified = Date.now();
    /** Programs have changed it since `Files.takeWritten`. */
    isWritten = false;

    constructor(readonly isFolder: boolean) {}

    get bytes(): Uint8Array<ArrayBuffer> {
        return this.store.subarray(0, this.length);
    }
}

/** The absolute name, free of `.` and `..`. The root's is empty. */
export function resolve(path: string): string {
    const parts: string[] = [];
    for (const part of (path.startsWith("/") ? path : `${home}/${path}`).split("/")) {
        if (part === "..") parts.pop();
        else if (part !== "" && part !== ".") parts.push(part);
    }
    return parts.map((part) => `/${part}`).join("");
}

function folderOf(name: string): string {
    return name.slice(0, name.lastIndexOf("/"));
}

export class Files {
    private readonly sink = new Entry(false);
    private readonly entries = new Map(["", home, "/dev", "/tmp"].map((name) => [name, new Entry(true)]));

    constructor() {
        this.entries.set("/dev/null", this.sink);
    }

    has(path: string): boolean {
        return path !== "" && this.entries.has(resolve(path));
    }

    find(path: string): Entry {
        const entry = path === "" ? undefined : this.entries.get(resolve(path));
        if (!entry) throw new FileError(Cause.Missing);
        return entry;
    }

    create(path: string, isFolder: boolean): Entry {
        const name = resolve(path);
        if (this.entries.has(name)) throw new FileError(Cause.Exists);
        if (!this.entries.get(folderOf(name))?.isFolder) throw new FileError(Cause.Missing);
        if (this.entries.size * bytesPerName > mostBytes) throw new FileError(Cause.NoSpace);
        const entry = new Entry(isFolder);
        this.entries.set(name, entry);
        return entry;
    }

    /** Replaces whatever has that name, and makes the folders above it. */
    put(path: string, bytes: Uint8Array<ArrayBuffer>): void {
        const name = resolve(path);
        for (let folder = folderOf(name); !this.entries.has(folder); folder = folderOf(folder)) {
            this.entries.set(folder, new Entry(true));
        }
        if (this.entries.get(name)?.isFolder) throw new Error(`${path} cannot be a file's name`);
        this.entries.set(name, Object.assign(new Entry(false), { store: bytes, length: bytes.length }));
    }

    write(entry: Entry, offset: number, bytes: Uint8Array): void {
        if (entry === this.sink) return;
        const end = offset + bytes.length;
        if (end > entry.store.length) {
            let room = mostBytes + entry.store.length;
            for (const other of this.entries.values()) room -= other.store.length;
            if (end > room) throw new FileError(Cause.NoSpace);
            const larger = new Uint8Array(Math.min(2 * end, room));
            larger.set(entry.bytes);
            entry.store = larger;
        }
        entry.store.set(bytes, offset);
        Object.assign(entry, { length: Math.max(entry.length, end), modified: Date.now(), isWritten: true });
    }

    truncate(entry: Entry): void {
        Object.assign(entry, new Entry(false), { isWritten: true });
    }

    list(path: string): string[] {
        if (!this.find(path).isFolder) throw new FileError(Cause.Missing);
        const folder = resolve(path);
        const names = [...this.entries.keys()].filter((name) => name && folderOf(name) === folder);
        return names.map((name) => name.slice(folder.length + 1));
    }

    remove(path: string): void {
        if (this.find(path).isFolder && (home.startsWith(resolve(path)) || this.list(path).length > 0)) {
            throw new FileError(Cause.NotEmpty);
        }
        this.entries.delete(resolve(path));
    }

    rename(from: string, to: string): void {
        const entry = this.find(from);
        const [old, name] = [resolve(from), resolve(to)];
        if (old === name) return;
        if (name.startsWith(`${old}/`) || old === home) throw new FileError(Cause.Invalid);
        if (this.has(to)) {
            if (this.find(to).isFolder !== entry.isFolder) throw new FileError(Cause.IsFolder);
            this.remove(to);
        }
        this.create(to, entry.isFolder);
        for (const [inside, moved] of [...this.entries]) {
            if (inside !== old && !inside.startsWith(`${old}/`)) continue;
            this.entries.delete(inside);
            this.entries.set(name + inside.slice(old.length), moved);
            moved.isWritten = !moved.isFolder;
        }
    }

    /** What programs have written under the home folder since this was last asked. */
    takeWritten(): { name: string; bytes: Uint8Array<ArrayBuffer> }[] {
        const written = [...this.entries].filter(([name, entry]) => entry.isWritten && name.startsWith(`${home}/`));
        return written.map(([name, entry]) => {
            entry.isWritten = false;
            return { name: name.slice(home.length + 1), bytes: entry.bytes.slice() };
        });
    }
}
