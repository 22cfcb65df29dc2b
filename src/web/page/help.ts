// help.ts: the help dialog: the manual's entry for a predicate, above the list of keys.
import type { Engine } from "../protocol";
import { onClick, part } from "./dom";
import { endOf, tokenize } from "./syntax";

/** The name or operator at the caret of the focused text. */
function wordAtCaret(): string {
    const field = document.activeElement;
    if (!(field instanceof HTMLTextAreaElement)) return "";
    const caret = field.selectionStart;
    const near = tokenize(field.value).filter(
        (token) => token.start <= caret && caret <= endOf(token),
    );
    const word =
        near.find(({ kind }) => kind === "name" || kind === "head") ??
        near.find(({ kind, text }) => (kind === "symbol" || kind === "control") && text !== ",");
    return word?.text ?? "";
}

export function connectHelp(engine: Engine): void {
    const dialog = part("help", HTMLDialogElement),
        field = part("topic", HTMLInputElement),
        entry = part("entry", HTMLElement);
    const lookUp = () => {
        const topic = field.value.trim();
        entry.textContent = "";
        if (topic === "") return;
        engine.start({ kind: "help", topic }, (events) => {
            if (topic !== field.value.trim()) return;
            for (const event of events) {
                if (event.kind === "report")
                    entry.textContent = event.lines
                        .map(({ depth, text }) => "  ".repeat(depth) + text)
                        .join("\n");
                if (event.kind === "message") entry.textContent = event.finding.text;
            }
        });
    };
    const open = (topic: string) => {
        field.value = topic;
        dialog.showModal();
        field.select();
        lookUp();
    };
    dialog.addEventListener("submit", (event) => {
        event.preventDefault();
        lookUp();
    });
    onClick("open-help", () => {
        open("");
    });
    addEventListener("keydown", (event) => {
        if (event.key !== "F1") return;
        event.preventDefault();
        if (!dialog.open) open(wordAtCaret());
    });
}
