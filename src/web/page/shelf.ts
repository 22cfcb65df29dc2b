// shelf.ts: the programs of the menu, and the rules by which no edit is lost.
//
// An example or a link is never changed: the first edit makes a program of the reader's own. Every
// edit is stored at once, and other tabs take it over. If two tabs edit from the same revision, the
// one that notices moves its text to a new program, and says so.
import { button, download } from "./dom";
import { notify, withdraw } from "./notices";
import { LONGEST_TITLE, type Program } from "./program";
import * as storage from "./storage";

export interface Entry {
    id: string;
    origin: "example" | "link" | "own";
    program: Program;
    /** The stored revision that this tab last read or wrote. */
    revision: string;
    /** `read` and `written` say how this tab came by that revision. `unsaved` has more than it. */
    state: "read" | "written" | "unsaved";
}

export class Shelf {
    readonly entries = new Map<string, Entry>();
    /** Called when another tab has changed the shelf. */
    onChange: () => void = () => undefined;

    constructor(examples: Map<string, Program>) {
        for (const [name, program] of examples) this.add(`example:${name}`, "example", program);
        for (const id of storage.storedIds()) this.read(id);
        if (!storage.canStore()) warnOfNoStorage();
        const settings = storage.loadSettings();
        if (typeof settings === "string") {
            const trouble =
                settings === "newer" ? "come from a newer version of Hornlet" : "are damaged";
            notify(
                "settings",
                "warning",
                `The stored history and settings ${trouble}. They are left as they are, ` +
                    `and new ones are not kept.`,
            );
        }
        addEventListener("storage", ({ key, newValue }) => {
            for (const id of key === null ? [...this.entries.keys()] : [storage.idOfKey(key)])
                if (id !== undefined) this.follow(id, newValue);
        });
        addEventListener("beforeunload", (event) => {
            if (this.hasUnsaved()) event.preventDefault();
        });
    }

    add(id: string, origin: Entry["origin"], program: Program): Entry {
        const entry: Entry = { id, origin, program, revision: "", state: "read" };
        this.entries.set(id, entry);
        return entry;
    }

    create(program: Program): Entry {
        const entry = this.add(storage.newId(), "own", {
            ...program,
            title: this.freeTitle(program.title),
        });
        this.save(entry);
        return entry;
    }

    /**
     * Keeps a changed program, and gives its entry, which is a new one for an example or a link.
     */
    change(entry: Entry, program: Program): Entry {
        if (entry.origin !== "own") {
            const isCopy = entry.origin === "example" && program.title === entry.program.title;
            return this.create(
                isCopy ? { ...program, title: `${program.title} (my copy)` } : program,
            );
        }
        entry.program = program;
        const stored = storage.load(entry.id);
        if (
            stored === undefined ||
            (typeof stored !== "string" && stored.revision === entry.revision)
        )
            this.save(entry);
        else this.fork(entry);
        return entry;
    }

    remove(entry: Entry): void {
        this.entries.delete(entry.id);
        const stored = storage.load(entry.id);
        if (typeof stored === "object" && stored.revision === entry.revision)
            storage.remove(entry.id);
        else this.read(entry.id);
    }

    private hasUnsaved(): boolean {
        return [...this.entries.values()].some(({ state }) => state === "unsaved");
    }

    private freeTitle(wanted: string): string {
        const titles = [...this.entries.values()]
            .filter(({ origin }) => origin === "own")
            .map(({ program }) => program.title);
        const stem = wanted.slice(0, LONGEST_TITLE - 10);
        let title = stem;
        for (let number = 2; titles.includes(title); number++) title = `${stem} ${number}`;
        return title;
    }

    private save(entry: Entry): void {
        const revision = storage.newId();
        if (storage.save(entry.id, { ...entry.program, revision, parent: entry.revision })) {
            Object.assign(entry, { revision, state: "written" });
            this.entries.set(entry.id, entry);
            if (!this.hasUnsaved()) withdraw("storage");
        } else {
            entry.state = "unsaved";
            warnOfNoStorage();
        }
    }

    /** Moves this tab's text to a new item, and leaves the old item to whoever wrote it. */
    private fork(entry: Entry): void {
        const { id, program } = entry,
            title = this.freeTitle(`${program.title} (second version)`);
        this.entries.delete(id);
        Object.assign(entry, { id: storage.newId(), revision: "", program: { ...program, title } });
        this.entries.set(entry.id, entry);
        this.save(entry);
        this.read(id);
        notify(
            "fork",
            "warning",
            `Another tab changed “${program.title}” at the same time. ` +
                `Both versions are kept: this tab’s is now “${title}”.`,
        );
    }

    private read(id: string): void {
        const stored = storage.load(id);
        if (typeof stored === "string") warnOfUnreadable(id, stored);
        else if (stored) take(this.add(id, "own", stored), stored);
    }

    /** Takes in what another tab has stored or removed. */
    private follow(id: string, json: string | null): void {
        const entry = this.entries.get(id),
            stored = json === null ? undefined : storage.parseSaved(json);
        if (!entry) this.read(id);
        else if (entry.origin !== "own") return;
        else if (typeof stored === "string") warnOfUnreadable(id, stored);
        else if (!stored) {
            if (entry.state !== "unsaved" && storage.load(id) === undefined)
                this.entries.delete(id);
        } else if (
            entry.state === "read" ||
            (entry.state === "written" && stored.parent === entry.revision)
        )
            take(entry, stored);
        else this.fork(entry);
        this.onChange();
    }
}

function take(entry: Entry, { title, files, query, revision }: storage.Saved): void {
    Object.assign(entry, { program: { title, files, query }, revision, state: "read" });
}

function warnOfNoStorage(): void {
    notify(
        "storage",
        "warning",
        "This browser cannot store your work: its storage is full or turned off. " +
            "Download your files, or make a link, before you leave.",
    );
}

function warnOfUnreadable(id: string, fault: storage.Unreadable): void {
    const trouble = fault === "newer" ? "was saved by a newer version of Hornlet" : "is damaged";
    const rescue = button("Download it", () => {
        download("hornlet-stored.json", storage.storedJson(id) ?? "");
    });
    notify(
        id,
        "warning",
        `A program in this browser’s storage ${trouble}, and cannot be opened here. ` +
            `It is left as it is.`,
        rescue,
    );
}
