// commands.ts: the File menu: making, opening, downloading, renaming and deleting files and
// programs.
import { ask } from "./dialogs";
import { download, onClick, part } from "./dom";
import { decodeFile, encodeFile, freeName, isFileName, type SourceFile } from "./files";
import { notify } from "./notices";
import { LONGEST_TITLE, MOST_FILES } from "./program";
import type { Workspace } from "./workspace";

const LARGEST_FILE = 2_000_000;

function emptyFile(name: string): SourceFile {
    return { name, text: "", encoding: "utf-8" };
}

function namesIn(files: readonly SourceFile[]): string[] {
    return files.map(({ name }) => name);
}

function askForName(
    title: string,
    verb: string,
    value: string,
    others: SourceFile[],
    named: (name: string) => void,
): void {
    const complete = (name: string) => (name === "" || name.includes(".") ? name : `${name}.pl`);
    const objection = (name: string) => {
        if (!isFileName(complete(name))) return "A name has 1 to 120 characters, and no slash.";
        return namesIn(others).includes(complete(name)) ? "Another file has this name." : "";
    };
    ask({ title, verb, field: { value, objection } }, (name) => {
        named(complete(name));
    });
}

function hasRoom(files: readonly SourceFile[]): boolean {
    if (files.length >= MOST_FILES)
        notify("files", "warning", `A program can have at most ${MOST_FILES} files.`);
    return files.length < MOST_FILES;
}

function newFile(workspace: Workspace): void {
    if (!hasRoom(workspace.files)) return;
    askForName(
        "New file",
        "Create",
        freeName("more.pl", namesIn(workspace.files)),
        workspace.files,
        (name) => {
            workspace.change({ files: [...workspace.files, emptyFile(name)] }, name);
            workspace.editorOf(name)?.area.focus();
        },
    );
}

function renameFile(workspace: Workspace): void {
    const old = workspace.shown.name,
        others = workspace.files.filter(({ name }) => name !== old);
    askForName("Rename the file", "Rename", old, others, (name) => {
        workspace.change(
            {
                files: workspace.files.map((file) =>
                    file.name === old ? { ...file, name } : file,
                ),
            },
            name,
        );
    });
}

function deleteFile(workspace: Workspace): void {
    const { name } = workspace.shown;
    ask({ title: `Delete ${name}?`, text: "This cannot be undone.", verb: "Delete" }, () => {
        const files = workspace.files.filter((file) => file.name !== name);
        workspace.change({ files: files.length > 0 ? files : [emptyFile("main.pl")] });
    });
}

async function readFiles(chosen: readonly File[]): Promise<SourceFile[]> {
    const files: SourceFile[] = [];
    for (const file of chosen) {
        const buffer =
            file.size > LARGEST_FILE ? undefined : await file.arrayBuffer().catch(() => undefined);
        const trouble =
            file.size > LARGEST_FILE
                ? "it is larger than 2 MB"
                : "it cannot be read, or its name cannot be used";
        if (buffer && isFileName(file.name))
            files.push(decodeFile(file.name, new Uint8Array(buffer)));
        else notify(`file ${file.name}`, "warning", `${file.name} was not opened: ${trouble}.`);
    }
    return files;
}

/** A file never takes the place of another: if its name is taken, it gets a new one. */
function joined(present: readonly SourceFile[], added: readonly SourceFile[]): SourceFile[] {
    const files = [...present];
    for (const file of added) {
        if (!hasRoom(files)) break;
        const name = freeName(file.name, namesIn(files));
        if (name !== file.name)
            notify(
                `file ${file.name}`,
                "info",
                `There is a ${file.name} already, so the new one is called ${name}.`,
            );
        files.push({ ...file, name });
    }
    return files;
}

async function openFiles(workspace: Workspace, chosen: readonly File[]): Promise<void> {
    const files = joined([], await readFiles(chosen));
    if (files[0])
        workspace.open(workspace.shelf.create({ title: files[0].name, files, query: "" }));
}

async function addFiles(workspace: Workspace, chosen: readonly File[]): Promise<void> {
    const added = await readFiles(chosen),
        files = joined(workspace.files, added);
    if (added.length > 0) workspace.change({ files }, files.at(-1)?.name);
}

function newProgram(workspace: Workspace): void {
    workspace.open(
        workspace.shelf.create({ title: "Untitled", files: [emptyFile("main.pl")], query: "" }),
    );
    workspace.editorOf("main.pl")?.area.focus();
}

function renameProgram(workspace: Workspace): void {
    const objection = (title: string) =>
        title === "" || title.length > LONGEST_TITLE
            ? `A title has 1 to ${LONGEST_TITLE} characters.`
            : "";
    const field = { value: workspace.program.title, objection };
    ask({ title: "Rename the program", verb: "Rename", field }, (title) => {
        workspace.change({ title });
    });
}

function deleteProgram(workspace: Workspace): void {
    const text = "All its files will be gone from this browser. This cannot be undone.";
    ask({ title: `Delete “${workspace.program.title}”?`, text, verb: "Delete" }, () => {
        workspace.shelf.remove(workspace.entry);
        const [first] = workspace.shelf.entries.values();
        if (first) workspace.open(first);
    });
}

function connectMenu(): void {
    const menu = part("file-menu", HTMLDetailsElement),
        summary = menu.querySelector("summary");
    const close = () => {
        if (menu.contains(document.activeElement)) summary?.focus();
        menu.open = false;
    };
    // Before the command, so that a dialog gives the focus back to something that can still take
    // it.
    part("file-commands", HTMLElement).addEventListener("click", close, { capture: true });
    menu.addEventListener("keydown", (event) => {
        if (event.key !== "Escape") return;
        event.stopPropagation();
        close();
    });
    for (const type of ["pointerdown", "focusin"])
        addEventListener(type, (event) => {
            if (!event.composedPath().includes(menu)) menu.open = false;
        });
}

export function connectCommands(workspace: Workspace): void {
    connectMenu();
    const picker = part("picker", HTMLInputElement);
    const pick = (take: typeof addFiles) => {
        picker.value = "";
        picker.onchange = () => void take(workspace, [...(picker.files ?? [])]);
        picker.click();
    };
    const downloadFile = () => {
        download(workspace.shown.name, encodeFile(workspace.shown));
    };
    onClick("new-program", () => {
        newProgram(workspace);
    });
    onClick("open-files", () => {
        pick(openFiles);
    });
    onClick("rename-program", () => {
        renameProgram(workspace);
    });
    onClick("new-file", () => {
        newFile(workspace);
    });
    onClick("add-files", () => {
        pick(addFiles);
    });
    onClick("download-file", downloadFile);
    onClick("rename-file", () => {
        renameFile(workspace);
    });
    onClick("delete-file", () => {
        deleteFile(workspace);
    });
    const remover = onClick("delete-program", () => {
        deleteProgram(workspace);
    });
    workspace.addEventListener("change", () => {
        remover.disabled = workspace.entry.origin !== "own";
    });

    addEventListener("keydown", (event) => {
        if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
        event.preventDefault();
        downloadFile();
    });
    // Left to itself, the browser would leave the page for a dropped file.
    addEventListener("dragover", (event) => {
        if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    addEventListener("drop", (event) => {
        if (!event.dataTransfer?.files.length) return;
        event.preventDefault();
        void addFiles(workspace, [...event.dataTransfer.files]);
    });
}
