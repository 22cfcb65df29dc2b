// syntax.ts: Prolog's tokens, as far as an editor needs them: for colours, brackets, indentation,
// and which file loads which. The engine's own reader has the last word on what a text means.

export type TokenKind =
    | "comment"
    | "number"
    | "quoted"
    | "variable"
    | "name"
    | "head"
    | "open"
    | "close"
    | "end"
    | "control"
    | "symbol";

export interface Token {
    kind: TokenKind;
    start: number;
    text: string;
}

const QUOTED = ["'", '"', "`"].map(
    (quote) => String.raw`${quote}(?:[^${quote}\\\n]|\\(?:x[\da-fA-F]+\\|[0-7]+\\|[^]))*${quote}?`,
);

/** The first pattern that matches wins. */
const PATTERNS: [TokenKind, string][] = [
    ["comment", String.raw`%.*|/\*[^]*?(?:\*/|$)`],
    [
        "number",
        String.raw`0'(?:\\(?:x[\da-fA-F]+\\|[0-7]+\\|.)|''|.)|0[xob][\da-fA-F]+|\d+'[\da-zA-Z]+`,
    ],
    ["number", String.raw`\d+(?:_\d+)*(?:\.\d+)?(?:[eE][+\-]?\d+)?`],
    ["quoted", QUOTED.join("|")],
    ["variable", String.raw`[\p{Lu}_][\p{L}\p{M}\p{N}_]*`],
    ["name", String.raw`\p{L}[\p{L}\p{M}\p{N}_]*`],
    ["open", String.raw`[(\[{]`],
    ["close", String.raw`[)\]}]`],
    ["end", String.raw`\.(?=\s|%|$)`],
    ["symbol", String.raw`[+\-*/\\^<>=~:.?@#&$]+|\S`],
];
const TOKEN = new RegExp(PATTERNS.map(([, pattern]) => `(${pattern})`).join("|"), "gu");
const CONTROL = new Set([":-", "?-", "-->", "=>", "->", "*->", "\\+", ";", "!", "<=>", "==>"]);

export function tokenize(text: string): Token[] {
    const tokens: Token[] = [];
    let startsClause = true;
    for (const match of text.matchAll(TOKEN)) {
        let kind = PATTERNS[match.indexOf(match[0], 1) - 1]?.[0] ?? "symbol";
        if (kind === "symbol" && CONTROL.has(match[0])) kind = "control";
        if (kind === "name" && startsClause) kind = "head";
        if (kind !== "comment") startsClause = kind === "end";
        tokens.push({ kind, start: match.index, text: match[0] });
    }
    return tokens;
}

export function endOf(token: Token): number {
    return token.start + token.text.length;
}

/** The bracket beside the caret, and its partner if it has one in the clause. */
export function bracketsAt(tokens: readonly Token[], caret: number): Token[] {
    const brackets = tokens.filter(
        ({ kind }) => kind === "open" || kind === "close" || kind === "end",
    );
    const beside = (start: number) =>
        brackets.find((token) => token.start === start && token.kind !== "end");
    const near = beside(caret - 1) ?? beside(caret);
    if (!near) return [];
    const index = brackets.indexOf(near);
    let depth = 1;
    for (const other of near.kind === "open"
        ? brackets.slice(index + 1)
        : brackets.slice(0, index).reverse()) {
        if (other.kind === "end") break;
        depth += other.kind === near.kind ? 1 : -1;
        if (depth === 0)
            return /\(\)|\[]|{}|\)\(|]\[|}{/.test(near.text + other.text) ? [near, other] : [near];
    }
    return [near];
}

export const INDENT = "    ";

/** The white space that starts a new line after `before`. */
export function indentationAfter(before: string): string {
    const tokens = tokenize(before).filter(({ kind }) => kind !== "comment");
    const clause = tokens.slice(tokens.map(({ kind }) => kind).lastIndexOf("end") + 1);
    const open: Token[] = [];
    for (const token of clause) {
        if (token.kind === "open") open.push(token);
        if (token.kind === "close") open.pop();
    }
    const lineUpTo = (offset: number) => before.slice(0, offset).split("\n").pop() ?? "";
    const marginAt = (offset: number) => /^[ \t]*/.exec(lineUpTo(offset))?.[0] ?? "";
    const bracket = open.at(-1),
        last = clause.at(-1);
    if (!last) return "";
    if (!bracket) {
        const neck = clause.find(({ kind }) => kind === "control");
        const firstGoal = neck && clause[clause.indexOf(neck) + 1];
        const margin = firstGoal ? marginAt(firstGoal.start) : "";
        return margin || INDENT;
    }
    // Inside brackets, a line starts under the first thing in them.
    const inner = clause[clause.indexOf(bracket) + 1];
    return inner ? lineUpTo(inner.start).replace(/[^\t]/gu, " ") : marginAt(bracket.start) + INDENT;
}

const LOADERS = new Set([
    "consult",
    "ensure_loaded",
    "include",
    "use_module",
    "reexport",
    "load_files",
]);

/** The names that the directives of a text may load, as they are written but for quotes. */
export function loadedNames(text: string): string[] {
    const tokens = tokenize(text).filter(({ kind }) => kind !== "comment");
    const names: string[] = [];
    let inDirective = false,
        loading = false;
    tokens.forEach((token, index) => {
        const previous = tokens[index - 1];
        if (!previous || previous.kind === "end")
            [inDirective, loading] = [token.text === ":-", false];
        else if (
            inDirective &&
            (LOADERS.has(token.text) || (token.text === "[" && previous.text === ":-"))
        )
            loading = true;
        else if (
            loading &&
            ![tokens[index - 2]?.text, token.text].includes("library") &&
            (token.kind === "name" || token.kind === "quoted")
        )
            names.push(token.text.replace(/^['"](\.\/)?|['"]$/g, ""));
    });
    return names;
}
