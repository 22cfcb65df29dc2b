// appearance.ts: light or dark, and how the width is shared between the program and its answers.
import { onClick, part } from "./dom";
import { changeSettings, settings } from "./storage";

function connectTheme(): void {
    const system = matchMedia("(prefers-color-scheme: dark)");
    let chosen = settings().theme;
    const isDark = () => (chosen ? chosen === "dark" : system.matches);
    const apply = () => {
        document.documentElement.dataset.theme = isDark() ? "dark" : "light";
        toggle.ariaPressed = String(isDark());
    };
    const toggle = onClick("theme", () => {
        chosen = isDark() ? "light" : "dark";
        changeSettings({ theme: chosen });
        apply();
    });
    system.addEventListener("change", apply);
    apply();
}

function connectDivider(): void {
    const divider = part("divider", HTMLElement);
    const moveTo = (percent: number) => {
        divider.ariaValueNow = Math.max(20, Math.min(80, percent)).toFixed(1);
        document.body.style.setProperty("--split", `${divider.ariaValueNow}%`);
    };
    divider.addEventListener("pointerdown", (event) => {
        event.preventDefault();
        divider.setPointerCapture(event.pointerId);
    });
    divider.addEventListener("pointermove", ({ pointerId, clientX }) => {
        if (divider.hasPointerCapture(pointerId)) moveTo((100 * clientX) / innerWidth);
    });
    divider.addEventListener("keydown", ({ key }) => {
        const change = { ArrowLeft: -5, ArrowRight: 5 }[key];
        if (change) moveTo(Number(divider.ariaValueNow) + change);
    });
}

export function connectAppearance(): void {
    connectTheme();
    connectDivider();
}
