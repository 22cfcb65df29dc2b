// dialogs.ts: a modal question: a name to type, or a deed to confirm.
import { part } from "./dom";

interface Question {
    title: string;
    /** The word on the button that agrees. */
    verb: string;
    text?: string;
    /**
     * With this, there is a field, and `objection` says what is wrong with a value, or is empty.
     */
    field?: { value: string; objection: (value: string) => string };
}

/** Calls `agreed` with the field's value, unless the reader cancels. */
export function ask(
    { title, verb, text = "", field }: Question,
    agreed: (value: string) => void,
): void {
    const dialog = part("question", HTMLDialogElement),
        input = part("question-field", HTMLInputElement);
    part("question-title", HTMLElement).textContent = title;
    part("question-text", HTMLElement).textContent = text;
    part("question-agree", HTMLElement).textContent = verb;
    input.hidden = input.disabled = !field;
    input.value = field?.value ?? "";
    const validate = () => {
        input.setCustomValidity(field?.objection(input.value.trim()) ?? "");
    };
    input.oninput = validate;
    validate();
    dialog.onsubmit = (event) => {
        event.preventDefault();
        dialog.close();
        agreed(input.value.trim());
    };
    dialog.showModal();
    input.select();
}
