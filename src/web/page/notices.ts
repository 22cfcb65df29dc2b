// notices.ts: the strip of messages under the header. Each stays until it is dismissed or
// withdrawn.
import { button, element, part } from "./dom";

const shown = new Map<string, HTMLElement>();

/** A notice takes the place of an earlier one with the same topic. */
export function notify(
    topic: string,
    kind: "info" | "warning",
    text: string,
    ...actions: HTMLElement[]
): void {
    if (shown.get(topic)?.firstChild?.textContent === text) return;
    withdraw(topic);
    const dismiss = button(
        "×",
        () => {
            withdraw(topic);
        },
        { class: "quiet", "aria-label": "Dismiss" },
    );
    const role = kind === "warning" ? "alert" : "status";
    const notice = element("div", { class: `notice ${kind}` }, [
        element("p", { role }, [text]),
        ...actions,
        dismiss,
    ]);
    shown.set(topic, notice);
    part("notices", HTMLElement).append(notice);
}

export function withdraw(topic: string): void {
    shown.get(topic)?.remove();
    shown.delete(topic);
}

/** Says a text to a screen reader alone. */
export function announce(text: string): void {
    part("announcer", HTMLElement).replaceChildren(element("p", {}, [text.slice(0, 500)]));
}
