// editor.ts: the editor of one file: a real textarea with transparent letters, over a coloured copy
// of its text.
//
// So typing, selecting, undo and screen readers are all the browser's own. The textarea is as large
// as the copy and never scrolls, so the two cannot drift apart. Marks lie in layers of their own.
import { element, focusUnlessTouch } from "./dom";
import { sharedEnds } from "./files";
import { colouredLines, lineNodes, type ColouredLine } from "./highlight";
import { bracketsAt, endOf, INDENT, indentationAfter, tokenize, type Token } from "./syntax";

/** Beyond this many characters, colouring would make typing slow. */
const LONGEST_COLOURED = 300_000;

export interface Mark {
    start: number;
    end: number;
    kind: string;
    title?: string;
}

export class Editor {
    readonly area = element("textarea", {
        wrap: "off",
        spellcheck: "false",
        autocapitalize: "off",
        autocomplete: "off",
        autocorrect: "off",
        "aria-describedby": "editor-keys",
    });

    private readonly numbers = element("div", { class: "numbers" });
    private readonly signs = element("div");
    private readonly copy = element("div", { class: "copy" });
    private readonly findings = element("div");
    private readonly brackets = element("div");
    private readonly lit = element("div", { class: "lit", hidden: "" });
    readonly root = element("div", { class: "editor" }, [
        element("div", { class: "gutter", "aria-hidden": "true" }, [this.numbers, this.signs]),
        element("div", { class: "sheet" }, [
            element("div", { "aria-hidden": "true" }, [
                this.lit,
                this.brackets,
                this.findings,
                this.copy,
            ]),
            this.area,
        ]),
    ]);

    private tokens: Token[] = [];
    private lines: ColouredLine[] = [];
    /** Tab moves on until the reader types or clicks here, and again after Escape. */
    private tabIndents = false;

    constructor(name: string, text: string, onEdit: () => void) {
        this.area.setAttribute("aria-label", `Text of ${name}`);
        this.setText(text);
        this.area.setSelectionRange(0, 0);
        this.area.addEventListener("input", () => {
            this.tabIndents = true;
            this.redraw();
            onEdit();
        });
        this.area.addEventListener("keydown", (event) => {
            this.press(event);
        });
        this.area.addEventListener("pointerdown", () => {
            this.tabIndents = true;
        });
        this.area.addEventListener("blur", () => {
            this.tabIndents = false;
            this.brackets.replaceChildren();
        });
        for (const type of ["selectionchange", "keyup", "click"])
            this.area.addEventListener(type, () => {
                this.matchBrackets();
            });
        // The browser scrolls the textarea to a caret that has outrun the copy. Move the whole
        // instead.
        this.area.addEventListener("scroll", () => {
            this.root.scrollBy(this.area.scrollLeft, this.area.scrollTop);
            this.area.scrollTo(0, 0);
        });
    }

    get text(): string {
        return this.area.value;
    }

    /** Shows a text that was changed elsewhere. */
    setText(text: string): void {
        if (text === this.text && this.lines.length > 0) return;
        const { selectionStart, selectionEnd } = this.area;
        this.area.value = text;
        this.area.setSelectionRange(selectionStart, selectionEnd);
        this.redraw();
    }

    /** Edits as the reader would, so that it can be undone. Only execCommand can do that. */
    replace(start: number, end: number, text: string): void {
        this.area.focus();
        this.area.setSelectionRange(start, end);
        if (start === end && text === "") return;
        // eslint-disable-next-line @typescript-eslint/no-deprecated
        document.execCommand(text === "" ? "delete" : "insertText", false, text);
    }

    /** The offset of a place, whose line and column count from 1, the column in code points. */
    offsetOf(line: number, column = 1): number {
        const lines = this.text.split("\n", line);
        if (lines.length < line) return this.text.length;
        const within = Array.from(lines.pop() ?? "")
            .slice(0, column - 1)
            .join("");
        return lines.reduce((offset, text) => offset + text.length + 1, within.length);
    }

    /** Lights a line and scrolls to it, or with no line puts the light out. */
    light(line?: number): void {
        this.lit.hidden = line === undefined;
        if (line === undefined) return;
        this.lit.style.setProperty("--line", String(line - 1));
        const { offsetTop, offsetHeight } = this.lit,
            { scrollTop, clientHeight } = this.root;
        if (offsetTop < scrollTop || offsetTop + 3 * offsetHeight > scrollTop + clientHeight)
            this.root.scrollTop = offsetTop - clientHeight / 3;
    }

    goTo(line: number, column?: number): void {
        const offset = this.offsetOf(line, column);
        this.area.setSelectionRange(offset, offset);
        focusUnlessTouch(this.area);
        this.light(line);
        this.root.scrollIntoView({ block: "nearest" });
    }

    mark(marks: readonly Mark[]): void {
        this.findings.replaceChildren(...marks.map((mark) => this.overlay(mark)));
        this.signs.replaceChildren(
            ...marks.map(({ start, kind, title = "" }) =>
                this.atLineOf(start, element("div", { class: `sign ${kind}`, title })),
            ),
        );
    }

    private atLineOf(offset: number, placed: HTMLElement): HTMLElement {
        placed.style.setProperty(
            "--line",
            String(this.text.slice(0, offset).split("\n").length - 1),
        );
        return placed;
    }

    private lineStart(offset: number): number {
        return offset === 0 ? 0 : this.text.lastIndexOf("\n", offset - 1) + 1;
    }

    /**
     * An unseen copy of the line's start puts the mark in place, whatever the width of its letters.
     */
    private overlay({ start, end, kind }: Mark): HTMLElement {
        const marked = this.text.slice(start, end);
        return this.atLineOf(
            start,
            element("div", { class: "overlay" }, [
                this.text.slice(this.lineStart(start), start),
                element("span", { class: kind }, [marked.trim() ? marked : " "]),
            ]),
        );
    }

    private redraw(): void {
        this.tokens = this.text.length > LONGEST_COLOURED ? [] : tokenize(this.text);
        const lines = colouredLines(this.text, this.tokens);
        const [head, tail] = sharedEnds(this.lines, lines);
        const changed = document.createRange(),
            fresh = document.createDocumentFragment();
        changed.setStart(this.copy, head);
        changed.setEnd(this.copy, this.lines.length - tail);
        changed.deleteContents();
        for (const line of lines.slice(head, lines.length - tail))
            fresh.append(element("div", {}, lineNodes(line)));
        changed.insertNode(fresh);
        if (lines.length !== this.lines.length)
            this.numbers.textContent = lines.map((_, index) => index + 1).join("\n");
        this.lines = lines;
        this.mark([]);
        this.light();
        this.matchBrackets();
    }

    private matchBrackets(): void {
        const { selectionStart, selectionEnd } = this.area;
        const hasCaret = document.activeElement === this.area && selectionStart === selectionEnd;
        const pair = hasCaret ? bracketsAt(this.tokens, selectionStart) : [];
        const kind = pair.length === 2 ? "matched" : "unmatched";
        this.brackets.replaceChildren(
            ...pair.map((token) => this.overlay({ start: token.start, end: endOf(token), kind })),
        );
    }

    private press(event: KeyboardEvent): void {
        if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
        if (event.key === "Escape") this.tabIndents = false;
        else if (event.key === "Enter") this.breakLine(event);
        else if (event.key === "Tab" && this.tabIndents) this.indent(event);
    }

    private breakLine(event: KeyboardEvent): void {
        event.preventDefault();
        const { selectionStart: start, selectionEnd: end } = this.area;
        const margin =
            start === this.lineStart(start) ? "" : indentationAfter(this.text.slice(0, start));
        this.replace(start, end, "\n" + margin);
        // An edit by command does not bring the caret into view, as a typed one does.
        const caret = this.overlay({ start: this.area.selectionStart, end: 0, kind: "caret" });
        this.brackets.append(caret);
        caret.lastElementChild?.scrollIntoView({ block: "nearest", inline: "nearest" });
        caret.remove();
    }

    private indent(event: KeyboardEvent): void {
        event.preventDefault();
        const { selectionStart: start, selectionEnd: end } = this.area,
            first = this.lineStart(start);
        if (start === end && !event.shiftKey) {
            this.replace(start, end, INDENT.slice((start - first) % INDENT.length));
            return;
        }
        const lineEnd = (this.text + "\n").indexOf("\n", Math.max(start, end - 1));
        const block = this.text.slice(first, lineEnd);
        const shifted = event.shiftKey
            ? block.replace(/^( {1,4}|\t)/gm, "")
            : block.replace(/^(?=.)/gm, INDENT);
        if (shifted === block) return;
        this.replace(first, lineEnd, shifted);
        const caret = Math.max(first, start + shifted.length - block.length);
        if (start === end) this.area.setSelectionRange(caret, caret);
        else this.area.setSelectionRange(first, first + shifted.length);
    }
}
