// scroll.ts: all that one run has said. A flood must not swamp the page, so only its start and its
// end stay in view, and the whole is offered as a download.
import type { Piece } from "../protocol";
import { button, download, element } from "./dom";
import { linked, type Navigator } from "./reports";

/** A weight stands for the cost of laying text out: one for a character, and more for a line. */
const LINE_WEIGHT = 40;
const BLOCK_WEIGHT = 5000;
const START_WEIGHT = 20_000;
const END_WEIGHT = 100_000;
const MOST_KEPT = 50_000_000;

interface Block {
    view: HTMLElement;
    weight: number;
}

function weigh(text: string): number {
    return text.length + LINE_WEIGHT * (text.split("\n").length - 1);
}

export class Scroll {
    readonly root = element("div", { class: "scroll" });
    private readonly texts: string[] = [];
    private length = 0;
    private startWeight = 0;
    /** The blocks after the start, which make way for newer ones. */
    private readonly end: Block[] = [];
    private endWeight = 0;
    private last: Block | undefined;
    private gap: HTMLElement | undefined;

    constructor(private readonly navigator: Navigator) {}

    /** Adds an element, for which `text` stands in the download. */
    add(view: HTMLElement, text = ""): void {
        this.keep(text);
        this.grow(this.begin(view), Math.min(weigh(text) + 2 * LINE_WEIGHT, END_WEIGHT / 4));
    }

    /** Adds output, which goes on from the last if that was of the same kind. */
    write(kind: string, pieces: readonly Piece[]): void {
        for (const piece of pieces) {
            this.keep(piece.text);
            const lines = piece.text.match(/[^\n]{1,2000}\n?|\n/gu) ?? [];
            let pending = "",
                block = this.last?.view.className === kind ? this.last : undefined;
            const flush = () => {
                if (pending)
                    block?.view.append(...linked([{ ...piece, text: pending }], this.navigator));
                pending = "";
            };
            for (const line of lines) {
                const endsLine = (pending || (block?.view.lastChild?.textContent ?? "")).endsWith(
                    "\n",
                );
                if (!block || block.weight > (endsLine ? 1 : 4) * BLOCK_WEIGHT) {
                    flush();
                    block = this.begin(element("pre", { class: kind }));
                }
                pending += line;
                this.grow(block, weigh(line));
            }
            flush();
        }
    }

    /** The next output starts a box of its own. */
    endBlock(): void {
        this.last = undefined;
    }

    private keep(text: string): void {
        if (this.length < MOST_KEPT) this.texts.push(text);
        this.length += text.length;
    }

    private begin(view: HTMLElement): Block {
        this.last = { view, weight: 0 };
        this.root.append(view);
        if (this.startWeight >= START_WEIGHT) this.end.push(this.last);
        return this.last;
    }

    private grow(block: Block, weight: number): void {
        block.weight += weight;
        if (this.end.length === 0) this.startWeight += weight;
        else this.endWeight += weight;
        while (this.endWeight > END_WEIGHT) {
            const oldest = this.end.shift();
            if (!oldest) break;
            this.endWeight -= oldest.weight;
            if (!this.gap) oldest.view.before((this.gap = this.makeGap()));
            oldest.view.remove();
        }
    }

    private makeGap(): HTMLElement {
        const save = () => {
            const cut =
                this.length > MOST_KEPT
                    ? "\n[The page keeps only the first 50 million characters.]\n"
                    : "";
            download("output.txt", this.texts.join("") + cut);
        };
        return element("p", { class: "gap" }, [
            "The middle of a long output is hidden here. ",
            button("Download all of it", save),
        ]);
    }
}
