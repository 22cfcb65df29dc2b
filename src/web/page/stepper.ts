// stepper.ts: steps through a query. The engine only goes forwards, so each step is recorded, and
// going back shows the record, with the bindings and the output as they were then.
import type { Job, JobEvent, Place, Program, Step } from "../protocol";
import { button, element, type Child } from "./dom";
import { colouredTerm } from "./highlight";
import { announce } from "./notices";
import { placeLink } from "./reports";
import type { Workspace } from "./workspace";

const MOST_FRAMES = 100_000;
const STEPS_WHILE_SEEKING = 500;
const TRAIL_LENGTH = 6;
const OUTPUT_SHOWN = 2000;

const PORTS = {
    call: "Call",
    clause: "Match",
    exit: "Exit",
    redo: "Redo",
    fail: "Fail",
    exception: "Error",
    cut: "Cut",
    answer: "Answer",
    end: "End",
};

interface Frame extends Omit<Step, "port"> {
    port: keyof typeof PORTS;
    /** The end of what had been written by then. */
    output: string;
}

export class Stepper {
    private readonly frames: Frame[] = [];
    private index = -1;
    /** The frame that the last press of Forward asked for. */
    private wanted = 0;
    private output = "";
    private state: "running" | "paused" | "ended" = "running";
    /** Set while the stepper goes forwards to a frame that the engine has not reached. */
    private seeking: { isWanted: (frame: Frame) => boolean; count: number } | undefined = {
        isWanted: () => true,
        count: 1,
    };

    private readonly slider = element("input", {
        type: "range",
        min: 0,
        max: 0,
        "aria-label": "Step",
    });
    private readonly position = element("span", { class: "remark" });
    private readonly trail = element("ol", { class: "trail", "aria-label": "The latest steps" });
    private readonly details = element("div");
    private readonly back = button(
        "Back",
        () => {
            this.show(this.index - 1);
        },
        { title: "One step back (←)" },
    );
    readonly forward = button(
        "Forward",
        () => {
            this.stepOnce();
        },
        { class: "primary", title: "One step on (→)" },
    );
    private readonly forwards = [
        this.forward,
        button(
            "Skip",
            () => {
                this.skip();
            },
            { title: "On to where this goal exits or fails" },
        ),
        button(
            "To answer",
            () => {
                this.seek(({ port }) => port === "answer", STEPS_WHILE_SEEKING);
            },
            { title: "On to the next answer" },
        ),
    ];

    readonly root = element("div", { class: "stepper", role: "group", "aria-label": "Stepper" }, [
        element("div", { class: "bar" }, [this.back, ...this.forwards, this.slider, this.position]),
        this.trail,
        this.details,
    ]);

    constructor(
        private readonly program: Program,
        private readonly workspace: Workspace,
        private readonly job: Job,
    ) {
        this.slider.addEventListener("input", () => {
            this.show(this.slider.valueAsNumber);
        });
        this.root.addEventListener("keydown", (event) => {
            if (event.target === this.slider || event.altKey) return;
            if (event.key === "ArrowLeft") this.show(this.index - 1);
            else if (event.key === "ArrowRight") this.stepOnce();
            else return;
            event.preventDefault();
        });
    }

    get isRunning(): boolean {
        return this.state === "running";
    }

    /** Says whether the event is the stepper's alone. */
    take(event: JobEvent): boolean {
        const note = { depth: 1, place: null, bindings: [] };
        switch (event.kind) {
            case "step":
                this.record(event.step);
                return true;
            case "answer":
                this.record({ ...note, port: "answer", goal: event.text });
                return true;
            case "output":
                this.output = (this.output + event.pieces.map(({ text }) => text).join("")).slice(
                    -OUTPUT_SHOWN,
                );
                return true;
            case "paused":
                this.state = "paused";
                this.askEngine();
                return true;
            case "input":
                // The reader must see what the program has asked.
                this.draw(this.frames.length - 1, this.output);
                return false;
            case "end": {
                this.state = "ended";
                const isComplete = event.outcome === "done" || event.outcome === "false";
                const reason =
                    this.frames.length >= MOST_FRAMES
                        ? "The stepper keeps no more steps."
                        : "The run was ended.";
                this.record({
                    ...note,
                    port: "end",
                    goal: isComplete ? "The search is over." : reason,
                });
                return false;
            }
            default:
                return false;
        }
    }

    private record(step: Omit<Frame, "output">): void {
        const frame = { ...step, output: this.output };
        this.frames.push(frame);
        if (this.seeking && (this.seeking.isWanted(frame) || frame.port === "end"))
            this.show(this.frames.length - 1);
        this.slider.max = String(this.frames.length - 1);
    }

    private stepOnce(): void {
        // Presses that come faster than the engine answers all count.
        const wanted = (this.seeking?.count === 1 ? this.wanted : this.index) + 1;
        this.wanted = wanted;
        this.seek((frame) => frame === this.frames[wanted], 1);
    }

    private skip(): void {
        const { depth = 1, port } = this.frames[this.index] ?? {};
        const isInside = port === "call" || port === "clause" || port === "redo";
        const leaves = (frame: Frame) =>
            frame.port === "exit" || frame.port === "fail" || frame.port === "exception";
        this.seek(
            (frame) => frame.depth <= depth && (!isInside || leaves(frame)),
            STEPS_WHILE_SEEKING,
        );
    }

    private seek(isWanted: (frame: Frame) => boolean, count: number): void {
        const found = this.frames.findIndex(
            (frame, index) => index > this.index && isWanted(frame),
        );
        if (found >= 0 || this.state === "ended") {
            this.show(found >= 0 ? found : this.frames.length - 1);
            return;
        }
        this.seeking = { isWanted, count };
        this.askEngine();
    }

    private askEngine(): void {
        if (this.state !== "paused" || !this.seeking) return;
        this.state = "running";
        if (this.frames.length >= MOST_FRAMES) this.job.stop();
        else this.job.reply({ kind: "steps", count: this.seeking.count });
    }

    private show(index: number): void {
        const frame = this.frames[index];
        if (!frame) return;
        this.seeking = undefined;
        this.draw(index, frame.output);
        announce(
            `${PORTS[frame.port]}: ${frame.goal}${frame.place ? `, line ${frame.place.line}` : ""}`,
        );
    }

    private draw(index: number, output: string): void {
        const frame = this.frames[index];
        if (!frame) return;
        this.index = index;
        this.slider.max = String(this.frames.length - 1);
        this.slider.value = String(index);
        this.position.textContent = `Step ${(index + 1).toLocaleString("en")}`;
        // A disabled button would drop the focus, and the arrow keys with it.
        this.back.ariaDisabled = String(index === 0);
        for (const control of this.forwards) control.ariaDisabled = String(frame.port === "end");

        const recent = this.frames.slice(Math.max(0, index + 1 - TRAIL_LENGTH), index + 1);
        const shallowest = Math.min(...recent.map(({ depth }) => depth));
        this.trail.replaceChildren(
            ...recent.map((step) => this.row(step, step.depth - shallowest)),
        );
        this.trail.scrollTop = this.trail.scrollHeight;

        const isCurrent = this.workspace.hasTextOf(this.program);
        this.workspace.light(isCurrent ? frame.place : null);
        this.details.replaceChildren(
            this.sourceLine(frame.place),
            element(
                "table",
                { class: "bindings", "aria-label": "Bindings" },
                frame.bindings.map(({ name, value }) =>
                    element("tr", {}, [
                        element("th", { scope: "row", class: "variable" }, [name]),
                        value === null
                            ? element("td", { class: "remark" }, ["unbound"])
                            : element("td", {}, colouredTerm(value)),
                    ]),
                ),
            ),
            output && element("pre", { class: "stream-output" }, [output]),
            isCurrent
                ? ""
                : element("p", { class: "remark" }, [
                      "The text has changed since this run, so no line is lit.",
                  ]),
        );
    }

    /** On a phone the editor is out of sight, so the line is here too. */
    private sourceLine(place: Place | null): Child {
        const text =
            place &&
            this.program.files.find(({ name }) => name === place.file)?.text.split("\n")[
                place.line - 1
            ];
        if (!text) return "";
        return element("pre", { class: "source" }, [
            element("span", { class: "comment" }, [`${place.line}  `]),
            ...colouredTerm(text.trim()),
        ]);
    }

    private row({ port, goal, place }: Frame, indent: number): HTMLElement {
        const words = element("code", {}, port === "end" ? [goal] : colouredTerm(goal));
        words.style.setProperty("--depth", String(Math.min(indent, TRAIL_LENGTH)));
        return element("li", {}, [
            element("span", { class: `badge port-${port}` }, [PORTS[port]]),
            words,
            place ? placeLink(place, this.workspace, `line ${place.line}`) : "",
        ]);
    }
}
