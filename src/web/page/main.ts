// main.ts: puts the page together, and opens the program that was open last, or else the first
// example.
import { createEngine } from "../engine/client";
import { connectAppearance } from "./appearance";
import { Checker } from "./checking";
import { connectCommands } from "./commands";
import { focusUnlessTouch, part } from "./dom";
import { examplePrograms } from "./examples";
import { connectHelp } from "./help";
import { notify } from "./notices";
import { Prompt } from "./prompt";
import { connectSharing, openLink } from "./sharing";
import { Shelf } from "./shelf";
import { lastView } from "./storage";
import { Transcript } from "./transcript";
import { Workspace } from "./workspace";

async function start(): Promise<void> {
    connectAppearance();
    for (const closer of document.querySelectorAll("dialog .close"))
        closer.addEventListener("click", () => closer.closest("dialog")?.close());

    // Checking and help have an engine of their own, so they never disturb a query.
    const engine = createEngine(),
        assistant = createEngine();
    const shelf = new Shelf(examplePrograms());
    const view = lastView();
    const last = view && shelf.entries.get(view.id);
    const [entry] = last ? [last] : shelf.entries.values();
    if (!entry) throw new Error("this page is damaged: it lacks its examples");

    const workspace = new Workspace(shelf, entry);
    const checker = new Checker(assistant, workspace);
    new Prompt(new Transcript(engine, workspace), workspace, () => {
        checker.schedule();
    });
    connectCommands(workspace);
    connectSharing(workspace);
    connectHelp(assistant);

    const fragment = location.hash.slice(1);
    workspace.open(entry, last && view);
    focusUnlessTouch(part("query", HTMLTextAreaElement));
    await Promise.all([openLink(workspace, fragment), engine.ready, assistant.ready]);
    document.body.dataset.ready = "";
}

start().catch((error: unknown) => {
    const reason = error instanceof Error ? error.message : String(error);
    notify(
        "engine",
        "warning",
        `Hornlet cannot run in this browser (${reason}). Try a recent Chrome, Edge, ` +
            `Firefox or Safari.`,
    );
});
