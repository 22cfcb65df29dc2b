// texts.ts: finding the places in what the engine prints, so that the page can make links of them.
import type { JobEvent, Piece, Place, ReportLine } from "../protocol";

/** Knows the places of one program: a file's name, a line and perhaps a column. */
export class Linker {
    private readonly anywhere: RegExp;
    private readonly asComment: RegExp;

    constructor(names: readonly string[]) {
        const escaped = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
        const place = `(${escaped.join("|") || "(?!)"}):(\\d+)(?::(\\d+))?`;
        this.anywhere = new RegExp(`(?<=^|[\\s(\`'"])${place}`, "g");
        this.asComment = new RegExp(`  % ${place}$`);
    }

    pieces(text: string): Piece[] {
        const pieces: Piece[] = [];
        let done = 0;
        for (const match of text.matchAll(this.anywhere)) {
            if (match.index > done) pieces.push({ text: text.slice(done, match.index) });
            pieces.push({ text: match[0], place: placeOf(match) });
            done = match.index + match[0].length;
        }
        if (done < text.length) pieces.push({ text: text.slice(done) });
        return pieces;
    }

    /** The debugging tools indent by two spaces a level, and end a line with its place. */
    lines(text: string): ReportLine[] {
        const lines = text.trimEnd().split("\n");
        return lines.map((line) => {
            const match = this.asComment.exec(line);
            const words = line.slice(0, match?.index).trimEnd();
            const depth = (words.length - words.trimStart().length) >> 1;
            return { depth, text: words.slice(2 * depth), place: match && placeOf(match) };
        });
    }
}

function placeOf([, file = "", line, column]: RegExpExecArray): Place {
    return { file, line: Number(line), ...(column ? { column: Number(column) } : {}) };
}

/** The message for a fault of the engine itself, which it cannot word. */
export function failure(cause: unknown): JobEvent {
    const text = `the engine has stopped: ${cause instanceof Error ? cause.message : String(cause)}`;
    const nowhere = { file: null, line: null, column: null, end_line: null, end_column: null };
    return {
        kind: "message",
        finding: { ...nowhere, severity: "error", text, notes: [], helps: [], fix: null },
        pieces: [{ text: `error: ${text}\n` }],
    };
}
