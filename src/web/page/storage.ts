// storage.ts: what the page keeps in localStorage: one item for each program, and one for its
// settings. docs/page.md has the format. An item that cannot be read is reported, and never written
// over.
import { parseObject, readProgram, type Program } from "./program";

const VERSION = 1;
const PROGRAM = "hornlet.program.";
const SETTINGS = "hornlet.settings";
const TAB_VIEW = "hornlet.view";

/**
 * Each save names the one that it replaced. That is how a tab learns that another missed its edit.
 */
export interface Saved extends Program {
    revision: string;
    parent: string;
}

export interface Settings {
    /** The program that was open last, with its shown file and its query. */
    view?: View;
    theme?: "light" | "dark";
    history: string[];
}

export interface View {
    id: string;
    file: string;
    query: string;
}

export type Unreadable = "damaged" | "newer";

export function newId(): string {
    return crypto.getRandomValues(new BigUint64Array(1)).join();
}

// A browser that forbids storage throws at the very mention of localStorage.
function attempt<T>(action: (storage: Storage) => T): T | undefined {
    try {
        return action(localStorage);
    } catch {
        return undefined;
    }
}

function write(key: string, value: object): boolean {
    return (
        attempt((storage) => {
            storage.setItem(key, JSON.stringify({ version: VERSION, ...value }));
            return true;
        }) ?? false
    );
}

function parseItem(json: string): Record<string, unknown> | Unreadable {
    const item = parseObject(json);
    if (item?.version === VERSION) return item;
    return typeof item?.version === "number" && item.version > VERSION ? "newer" : "damaged";
}

export function canStore(): boolean {
    const trial = "hornlet.trial",
        stored = write(trial, {});
    attempt((storage) => {
        storage.removeItem(trial);
    });
    return stored;
}

export function idOfKey(key: string): string | undefined {
    return key.startsWith(PROGRAM) ? key.slice(PROGRAM.length) : undefined;
}

export function storedIds(): string[] {
    return attempt((storage) => Object.keys(storage).flatMap((key) => idOfKey(key) ?? [])) ?? [];
}

export function storedJson(id: string): string | undefined {
    return attempt((storage) => storage.getItem(PROGRAM + id)) ?? undefined;
}

export function parseSaved(json: string): Saved | Unreadable {
    const item = parseItem(json);
    if (typeof item === "string") return item;
    const program = readProgram(item),
        { revision, parent } = item;
    return program && typeof revision === "string" && typeof parent === "string"
        ? { ...program, revision, parent }
        : "damaged";
}

export function load(id: string): Saved | Unreadable | undefined {
    const json = storedJson(id);
    return json === undefined ? undefined : parseSaved(json);
}

export function save(id: string, saved: Saved): boolean {
    return write(PROGRAM + id, saved);
}

export function remove(id: string): void {
    attempt((storage) => {
        storage.removeItem(PROGRAM + id);
    });
}

function readView(value: unknown): View | undefined {
    const { id, file, query } = Object(value) as Record<string, unknown>;
    return typeof id === "string" && typeof file === "string" && typeof query === "string"
        ? { id, file, query }
        : undefined;
}

export function loadSettings(): Settings | Unreadable {
    const json = attempt((storage) => storage.getItem(SETTINGS));
    const item = typeof json === "string" ? parseItem(json) : {};
    if (typeof item === "string") return item;
    const history = Array.isArray(item.history)
        ? item.history.filter((query) => typeof query === "string")
        : [];
    const view = readView(item.view),
        theme = item.theme;
    return {
        history,
        ...(view && { view }),
        ...((theme === "light" || theme === "dark") && { theme }),
    };
}

/** The settings as they are stored now, or the defaults if those cannot be read. */
export function settings(): Settings {
    const stored = loadSettings();
    return typeof stored === "string" ? { history: [] } : stored;
}

export function changeSettings(change: Partial<Settings>): void {
    const stored = loadSettings();
    if (typeof stored !== "string") write(SETTINGS, { ...stored, ...change });
}

/** The settings have the view for a new tab. Each tab also has its own, for a reload. */
export function keepView(view: View): void {
    changeSettings({ view });
    attempt(() => {
        sessionStorage.setItem(TAB_VIEW, JSON.stringify(view));
    });
}

export function lastView(): View | undefined {
    return (
        readView(attempt(() => parseObject(sessionStorage.getItem(TAB_VIEW) ?? ""))) ??
        settings().view
    );
}
