// program.ts: a program: some files and a query. The browser's storage and a link both hold one as
// JSON, and neither is trusted to hold it rightly.
import { canEncode, ENCODINGS, isFileName, type SourceFile } from "./files";

export interface Program {
    title: string;
    /** There is at least one, and no two have the same name. */
    files: SourceFile[];
    query: string;
}

export const MOST_FILES = 100;
export const LONGEST_TITLE = 200;

export function isObject(value: unknown): value is Record<string, unknown> {
    return typeof value === "object" && value !== null;
}

export function parseObject(json: string): Record<string, unknown> | undefined {
    try {
        const value: unknown = JSON.parse(json);
        return isObject(value) ? value : undefined;
    } catch {
        return undefined;
    }
}

function readFile(value: unknown): SourceFile | undefined {
    if (!isObject(value)) return undefined;
    const { name, text } = value;
    const encoding = ENCODINGS.find((known) => known === (value.encoding ?? "utf-8"));
    if (typeof name !== "string" || typeof text !== "string" || !encoding) return undefined;
    return isFileName(name) && canEncode(text, encoding) ? { name, text, encoding } : undefined;
}

export function readProgram(value: Record<string, unknown>): Program | undefined {
    const { title, query, files: listed } = value;
    if (typeof title !== "string" || title.length > LONGEST_TITLE || typeof query !== "string")
        return undefined;
    if (!Array.isArray(listed) || listed.length === 0 || listed.length > MOST_FILES)
        return undefined;
    const files = listed.flatMap((file) => readFile(file) ?? []);
    return new Set(files.map((file) => file.name)).size === listed.length
        ? { title, files, query }
        : undefined;
}
