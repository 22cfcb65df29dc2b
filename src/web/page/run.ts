// run.ts: one job of the engine, as a card in the transcript: what it says, and the controls that
// answer it.
import type { Engine, Job, JobEvent, Outcome, Piece, Reply, Task } from "../protocol";
import { button, counted, download, element, part, returnToPrompt, type Child } from "./dom";
import { colouredTerm, LONGEST_SHOWN } from "./highlight";
import { announce } from "./notices";
import { reportView, testsView } from "./reports";
import { Scroll } from "./scroll";
import { Stepper } from "./stepper";
import { treeView } from "./tree";
import type { Workspace } from "./workspace";

export type RunTask = Exclude<Task, { kind: "check" | "help" }>;

const TOOLS = {
    query: "",
    why: "Why",
    why_not: "Why not",
    loop: "Loop",
    why_wrong: "Why wrong",
    tree: "Search tree",
    step: "Step",
    tests: "Tests",
};

const ENDINGS = {
    done: "",
    error: "",
    false: "false.",
    halted: "The program halted.",
    stopped: "Stopped.",
};

/** The engine's own limits on a search tree. */
const FIRST_TREE = { depth: 30, nodes: 150 };
const MOST_NODES = 4000;

export interface RunHost {
    readonly engine: Engine;
    readonly workspace: Workspace;
    start(task: RunTask): void;
    /** Makes a change to the card, and scrolls after it if the reader was at the end. */
    update(change: () => void): void;
}

export class Run {
    readonly root: HTMLElement;
    state: "running" | "more" | "waiting" | "ended" = "running";
    private readonly scroll: Scroll;
    private readonly controls = element("div", { class: "controls", tabindex: -1 });
    private readonly job: Job;
    readonly stepper: Stepper | undefined;
    private readonly written = new Map<string, Uint8Array<ArrayBuffer>>();
    private answers = 0;
    private wantsAll = false;
    /** What a screen reader has yet to hear. */
    private unheard = "";

    constructor(
        private readonly host: RunHost,
        private readonly task: RunTask,
    ) {
        const query = task.kind === "tests" ? "run_tests." : task.query,
            tool = TOOLS[task.kind];
        const heading = element("h3", {}, [element("code", {}, ["?- ", ...colouredTerm(query)])]);
        if (tool) heading.append(element("span", { class: "badge" }, [tool]));
        this.scroll = new Scroll(host.workspace);
        this.stepper =
            task.kind === "step"
                ? new Stepper(task.program, host.workspace, {
                      reply: (reply) => {
                          this.reply(reply);
                      },
                      stop: () => {
                          this.stop();
                      },
                  })
                : undefined;
        this.root = element("article", { class: "run" }, [
            heading,
            ...(this.stepper ? [this.stepper.root] : []),
            this.scroll.root,
            this.controls,
        ]);
        this.job = host.engine.start(task, (events) => {
            host.update(() => {
                for (const event of events) this.take(event);
            });
        });
        this.enter("running");
    }

    stop(): void {
        this.job.stop();
    }

    more(kind: "next" | "all"): void {
        this.wantsAll = kind === "all";
        this.reply({ kind });
    }

    private reply(reply: Reply): void {
        this.host.update(() => {
            this.enter("running");
        });
        this.job.reply(reply);
    }

    /**
     * Replaces the controls. If one had the focus, that goes to the first new one, or the prompt.
     */
    private enter(state: Run["state"], ...controls: Child[]): void {
        const hadFocus = this.controls.contains(document.activeElement);
        this.state = this.root.dataset.state = state;
        this.controls.replaceChildren(
            ...(state === "running"
                ? [element("span", { class: "busy" }, ["Running…"])]
                : controls),
        );
        const next =
            this.controls.querySelector<HTMLElement>("input, button") ?? this.stepper?.forward;
        if (hadFocus && state === "ended" && !next) returnToPrompt();
        else if (hadFocus) (next ?? this.controls).focus({ preventScroll: true });
        if (state === "running" || this.unheard === "") return;
        announce(this.unheard);
        this.unheard = "";
    }

    private hear(text: string): void {
        this.unheard = (this.unheard + text).slice(-500);
    }

    private say(view: HTMLElement, text: string): void {
        this.scroll.add(view, `${text}\n`);
        this.hear(`${text}\n`);
    }

    private write(kind: string, pieces: readonly Piece[]): void {
        this.scroll.write(kind, pieces);
        this.hear(pieces.map(({ text }) => text).join(""));
    }

    private take(event: JobEvent): void {
        if (this.stepper?.take(event)) {
            if (event.kind === "paused" && !this.stepper.isRunning) this.enter("waiting");
            return;
        }
        const { workspace } = this.host;
        switch (event.kind) {
            case "output":
                this.write(`stream-${event.stream}`, event.pieces);
                break;
            case "message":
                this.scroll.endBlock();
                this.write(`message ${event.finding.severity}`, event.pieces);
                break;
            case "answer":
                this.answer(event.text, event.more);
                break;
            case "input":
                this.askForLine();
                break;
            case "question":
                this.askForVerdict(event.text);
                break;
            case "report":
                this.say(
                    reportView(event.lines, this.task.kind === "why", workspace),
                    event.lines.map(({ text }) => text).join("\n"),
                );
                break;
            case "tree":
                this.say(
                    treeView(event, workspace, this.treeGrower()),
                    `The search tree is drawn. ${event.remark}`,
                );
                break;
            case "tests":
                this.scroll.add(testsView(event.results, workspace));
                break;
            case "file":
                this.offerFile(event.name, event.bytes);
                break;
            case "end":
                this.end(event.outcome);
                break;
        }
    }

    private answer(text: string, more: boolean): void {
        const view = element("div", { class: "answer" }, [
            element("span", { class: "count", "aria-hidden": "true" }, [String(++this.answers)]),
            element("pre", {}, [...colouredTerm(text), more ? " ;" : "."]),
        ]);
        if (text.length <= LONGEST_SHOWN) this.say(view, text);
        else this.write("stream-output", [{ text: `${text}\n` }]);
        if (!more || this.wantsAll) return;
        this.hear("There may be more.");
        this.enter(
            "more",
            button(
                "Next answer",
                () => {
                    this.more("next");
                },
                { class: "primary", "data-key": ";", "aria-label": "Next answer" },
            ),
            button(
                "All answers",
                () => {
                    this.more("all");
                },
                { "data-key": "*", "aria-label": "All answers" },
            ),
        );
    }

    private askForLine(): void {
        const field = element("input", {
            "aria-label": "Input for the program",
            placeholder: "The program is reading: type a line",
            autocapitalize: "off",
            spellcheck: "false",
        });
        const endInput = () => {
            this.reply({ kind: "end_of_input" });
        };
        const form = element("form", {}, [
            field,
            element("button", { class: "primary" }, ["Send"]),
            button("End of input", endInput),
        ]);
        form.addEventListener("submit", (event) => {
            event.preventDefault();
            this.scroll.add(
                element("pre", { class: "typed" }, [field.value || " "]),
                `${field.value}\n`,
            );
            this.reply({ kind: "line", text: field.value });
        });
        this.enter("waiting", form);
        this.offerFocus(field);
    }

    private askForVerdict(text: string): void {
        const question = element("pre", { class: "question" }, [text]);
        this.say(question, text);
        const choices = (
            [
                ["Yes", "yes"],
                ["No", "no"],
                ["Not sure", "unsure"],
            ] as const
        ).map(([label, verdict]) =>
            button(label, () => {
                question.append(" ", element("strong", { class: "badge" }, [label]));
                this.reply({ kind: "verdict", verdict });
            }),
        );
        this.enter("waiting", ...choices);
        this.offerFocus(choices[0]);
    }

    /** A question takes the focus, unless the reader has gone on editing. */
    private offerFocus(control: HTMLElement | undefined): void {
        const isInEditor = part("editors", HTMLElement).contains(document.activeElement);
        if (!isInEditor || this.host.workspace.hasTextOf(this.task.program)) control?.focus();
    }

    private offerFile(name: string, bytes: Uint8Array<ArrayBuffer>): void {
        const save = () => {
            download(name, this.written.get(name) ?? bytes);
        };
        if (!this.written.has(name))
            this.scroll.add(
                element("p", { class: "remark" }, [
                    `The program wrote ${name}. `,
                    button("Download", save, { "aria-label": `Download ${name}` }),
                ]),
            );
        this.written.set(name, bytes);
    }

    /** What draws the tree again with wider limits, unless they are as wide as a page can bear. */
    private treeGrower(): (() => void) | undefined {
        const { task, host } = this;
        if (task.kind !== "tree") return undefined;
        const { depth, nodes } = { ...FIRST_TREE, ...task.limits };
        if (nodes >= MOST_NODES) return undefined;
        const limits = { depth: 2 * depth, nodes: 3 * nodes };
        return () => {
            host.start({ ...task, program: host.workspace.forEngine(), limits });
        };
    }

    private end(outcome: Outcome): void {
        const isExhausted =
            this.answers > 0 && (outcome === "false" || (outcome === "done" && this.wantsAll));
        const text = isExhausted
            ? `${counted(this.answers, "answer")}, and no more.`
            : ENDINGS[outcome];
        // It is no news that the reader wanted no more answers, and the stepper has its own last
        // step.
        if (text && this.state !== "more" && !this.stepper) {
            const view = element("p", { class: text === ENDINGS.false ? "false" : "remark" }, [
                text,
            ]);
            if (text === ENDINGS.false) view.append(this.offerTool("why_not", "See why it fails"));
            if (text === ENDINGS.stopped && this.state === "running")
                view.append(this.offerTool("loop", "Look for a loop"));
            this.say(view, text);
        }
        this.enter("ended");
    }

    private offerTool(kind: "why_not" | "loop", label: string): Child {
        const { task, host } = this;
        if (task.kind !== "query") return "";
        return button(
            label,
            () => {
                host.start({ kind, query: task.query, program: host.workspace.forEngine() });
            },
            { class: "quiet" },
        );
    }
}
