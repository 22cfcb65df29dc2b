// highlight.ts: Prolog text as coloured elements.
import { element, type Child } from "./dom";
import { endOf, tokenize, type Token } from "./syntax";

const PLAIN = new Set(["name", "open", "close", "end", "symbol"]);

/** A line as alternate kinds and texts. It is one string, so that unchanged lines compare equal. */
export type ColouredLine = string;
const SEPARATOR = "\n";

export function colouredLines(text: string, tokens: readonly Token[]): ColouredLine[] {
    const lines: ColouredLine[] = [];
    let line = "",
        done = 0;
    const add = (kind: string, end: number) => {
        text.slice(done, end)
            .split("\n")
            .forEach((piece, index) => {
                if (index > 0) [lines[lines.length], line] = [line, ""];
                if (piece) line += kind + SEPARATOR + piece + SEPARATOR;
            });
        done = end;
    };
    for (const token of tokens) {
        if (PLAIN.has(token.kind)) continue;
        add("", token.start);
        add(token.kind, endOf(token));
    }
    add("", text.length);
    return [...lines, line];
}

export function lineNodes(line: ColouredLine): Child[] {
    const parts = line.split(SEPARATOR),
        nodes: Child[] = [];
    for (let index = 0; index + 1 < parts.length; index += 2) {
        const [kind = "", text = ""] = parts.slice(index, index + 2);
        nodes.push(kind ? element("span", { class: kind }, [text]) : text);
    }
    return nodes;
}

/** Beyond this many characters, a term would take too long to lay out. */
export const LONGEST_SHOWN = 10_000;

/** A goal or an answer, in which no name is the head of a clause. */
export function colouredTerm(text: string): Child[] {
    if (text.length > LONGEST_SHOWN) return [`${text.slice(0, LONGEST_SHOWN)}…`];
    const tokens = tokenize(text).filter(({ kind }) => kind !== "head");
    return colouredLines(text, tokens).flatMap((line, index) =>
        index > 0 ? ["\n", ...lineNodes(line)] : lineNodes(line),
    );
}
