// sharing.ts: making a link to the open program, and opening the link in the page's address.
import { onClick, part } from "./dom";
import { decodeLink, encodeLink } from "./link";
import { notify, withdraw } from "./notices";
import type { Workspace } from "./workspace";

const FAULTS = {
    damaged:
        "This link is damaged, so nothing was opened. It may have been cut short: " +
        "ask for it again.",
    newer: "This link was made by a newer version of Hornlet, so nothing was opened.",
    huge: "This link holds more than 1 MB, so nothing was opened. Ask for the files instead.",
};

/** Mail and chat programs tend to break a longer address. */
const SAFE_LENGTH = 8000;

export async function openLink(workspace: Workspace, fragment: string): Promise<void> {
    if (fragment === "") return;
    const program = await decodeLink(fragment);
    if (typeof program === "string") {
        notify("link", "warning", FAULTS[program]);
        return;
    }
    withdraw("link");
    workspace.open(workspace.shelf.add(`#${fragment}`, "link", program));
    notify(
        "program",
        "info",
        "This program came from a link. Nothing has run, and your own programs are unchanged.",
    );
}

async function share(workspace: Workspace): Promise<void> {
    const fragment = await encodeLink(workspace.program);
    if (fragment === undefined) {
        notify(
            "link",
            "warning",
            "This program is larger than 1 MB, which is too much for a link. " +
                "Download its files instead.",
        );
        return;
    }
    const field = part("link", HTMLInputElement);
    field.value = `${location.href.replace(/#.*/, "")}#${fragment}`;
    part("link-local", HTMLElement).hidden = location.protocol !== "file:";
    part("link-long", HTMLElement).hidden = field.value.length <= SAFE_LENGTH;
    part("link-status", HTMLElement).textContent = "";
    part("sharing", HTMLDialogElement).showModal();
    field.setSelectionRange(0, field.value.length, "backward");
    field.scrollLeft = 0;
}

async function copyLink(): Promise<void> {
    const field = part("link", HTMLInputElement),
        status = part("link-status", HTMLElement);
    try {
        await navigator.clipboard.writeText(field.value);
        status.textContent = "Copied.";
    } catch {
        field.select();
        status.textContent = "Press Ctrl+C to copy it.";
    }
}

export function connectSharing(workspace: Workspace): void {
    onClick("share", () => void share(workspace));
    onClick("copy-link", () => void copyLink());
    addEventListener("hashchange", () => void openLink(workspace, location.hash.slice(1)));
}
