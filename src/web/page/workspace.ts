// workspace.ts: the open program: its files as tabs, an editor for each, and its place in the menu.
import type { Program as EngineProgram, Place } from "../protocol";
import { arrowsChooseTabs, button, element, part, selectTab } from "./dom";
import { Editor } from "./editor";
import { editedFile, shownText, type SourceFile } from "./files";
import { forEngine } from "./loading";
import { notify, withdraw } from "./notices";
import type { Program } from "./program";
import type { Entry, Shelf } from "./shelf";
import { keepView, type View } from "./storage";

const GROUPS = { own: "Your programs", link: "From a link", example: "Examples" };

/** It sends the event `open` for another program, and `change` for another text or shown file. */
export class Workspace extends EventTarget {
    readonly editors = new Map<string, Editor>();
    private shownName = "";
    private readonly menu = part("programs", HTMLSelectElement);
    private readonly tabs = part("tabs", HTMLElement);
    private readonly query = part("query", HTMLTextAreaElement);

    constructor(
        readonly shelf: Shelf,
        public entry: Entry,
    ) {
        super();
        arrowsChooseTabs(this.tabs);
        this.menu.addEventListener("change", () => {
            this.open(shelf.entries.get(this.menu.value) ?? this.entry);
        });
        this.query.addEventListener("input", () => {
            this.remember();
        });
        shelf.onChange = () => {
            if (!shelf.entries.has(this.entry.id))
                notify(
                    "program",
                    "warning",
                    "Another tab has deleted this program. An edit here will save it again.",
                );
            this.redraw();
        };
    }

    get files(): SourceFile[] {
        return this.entry.program.files;
    }

    get shown(): SourceFile {
        const shown = this.files.find(({ name }) => name === this.shownName) ?? this.files[0];
        if (!shown) throw new Error("a program has no files");
        return shown;
    }

    /** With the query that is in the prompt now. */
    get program(): Program {
        return { ...this.entry.program, query: this.query.value };
    }

    forEngine(): EngineProgram {
        return forEngine(this.shown, this.files);
    }

    hasTextOf(program: EngineProgram): boolean {
        return JSON.stringify(program.files) === JSON.stringify(this.forEngine().files);
    }

    open(entry: Entry, view?: View): void {
        withdraw("program");
        for (const editor of this.editors.values()) editor.root.remove();
        this.editors.clear();
        this.entry = entry;
        this.shownName = view?.file ?? "";
        this.query.value = view?.query ?? entry.program.query;
        this.dispatchEvent(new Event("open"));
        this.show(this.shownName);
    }

    show(name: string): void {
        this.shownName = name;
        this.redraw();
        this.remember();
    }

    /** Stores a change to the program, and shows it. */
    change(change: Partial<Program>, shownName = this.shownName): void {
        if (this.entry.origin === "link" || !this.shelf.entries.has(this.entry.id))
            withdraw("program");
        this.entry = this.shelf.change(this.entry, { ...this.program, ...change });
        this.show(shownName);
    }

    /** Keeps the prompt's query with the program, without making a copy of an example for that. */
    keepQuery(): void {
        if (this.entry.origin === "own" && this.query.value !== this.entry.program.query)
            this.change({});
    }

    /** Shows a file, and gives its editor. */
    editorOf(name: string): Editor | undefined {
        if (name !== this.shown.name && this.editors.has(name)) this.show(name);
        return this.editors.get(name);
    }

    goTo({ file, line, column }: Place): void {
        this.editorOf(file)?.goTo(line, column);
    }

    /** Lights one line, or none, and leaves the focus where it is. */
    light(place: Place | null): void {
        for (const editor of this.editors.values()) editor.light();
        if (place) this.editorOf(place.file)?.light(place.line);
    }

    /** Until it is edited, a link's program is only in the address. Its id is the link's hash. */
    private remember(): void {
        const { id, origin } = this.entry,
            hash = origin === "link" ? id : "";
        if (location.hash !== hash)
            history.replaceState(null, "", location.href.replace(/#.*/, "") + hash);
        if (origin !== "link") keepView({ id, file: this.shown.name, query: this.query.value });
    }

    private edited(name: string, text: string): void {
        const files = this.files.map((file) => {
            const edited = file.name === name ? editedFile(file, text) : file;
            if (edited.encoding !== file.encoding)
                notify(
                    "encoding",
                    "info",
                    `${name} now has a character that Latin-1 lacks, so it will download as UTF-8.`,
                );
            return edited;
        });
        this.change({ files });
    }

    private redraw(): void {
        this.drawEditors();
        this.drawTabs();
        this.drawMenu();
        const { origin, state } = this.entry;
        const stored =
            state === "unsaved" || !this.shelf.entries.has(this.entry.id)
                ? "Not saved"
                : "Saved in this browser";
        part("saved", HTMLElement).textContent = {
            own: stored,
            example: "Example",
            link: "From a link",
        }[origin];
        document.title = `${this.entry.program.title} – Hornlet`;
        this.dispatchEvent(new Event("change"));
    }

    private drawEditors(): void {
        for (const [name, editor] of this.editors) {
            if (this.files.some((file) => file.name === name)) continue;
            editor.root.remove();
            this.editors.delete(name);
        }
        for (const file of this.files) {
            const editor = this.editors.get(file.name) ?? this.addEditor(file);
            editor.setText(shownText(file));
            editor.root.hidden = file !== this.shown;
        }
    }

    private addEditor(file: SourceFile): Editor {
        const editor = new Editor(file.name, shownText(file), () => {
            // Undo can reach the editor of a program that has been closed.
            if (editor.root.isConnected) this.edited(file.name, editor.text);
        });
        // The browser has one undo history for the whole page, and cannot undo in a hidden file.
        editor.area.addEventListener("beforeinput", () => {
            if (editor.root.hidden) this.editorOf(file.name)?.area.focus();
        });
        this.editors.set(file.name, editor);
        part("editors", HTMLElement).append(editor.root);
        return editor;
    }

    private drawTabs(): void {
        const names = this.files.map(({ name }) => name);
        if (names.join("/") !== Array.from(this.tabs.children, (tab) => tab.textContent).join("/"))
            this.tabs.replaceChildren(
                ...names.map((name) =>
                    button(
                        name,
                        () => {
                            this.show(name);
                        },
                        { role: "tab", "aria-controls": "editors" },
                    ),
                ),
            );
        for (const tab of this.tabs.querySelectorAll("button")) {
            const selected = tab.textContent === this.shown.name;
            selectTab(tab, selected);
            if (selected)
                this.tabs.scrollLeft = tab.offsetLeft + tab.offsetWidth - this.tabs.clientWidth;
        }
    }

    private drawMenu(): void {
        const entries = [...new Set([...this.shelf.entries.values(), this.entry])];
        this.menu.replaceChildren(
            ...Object.entries(GROUPS).flatMap(([origin, label]) => {
                const group = entries.filter((entry) => entry.origin === origin);
                if (origin === "own")
                    group.sort((first, second) =>
                        first.program.title.localeCompare(second.program.title),
                    );
                const options = group.map(({ id, program }) =>
                    element("option", { value: id }, [program.title]),
                );
                return options.length > 0 ? [element("optgroup", { label }, options)] : [];
            }),
        );
        this.menu.value = this.entry.id;
    }
}
