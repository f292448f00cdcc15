import { derived, effect, state } from "../reactive";
import { DARK, LIGHT } from "./palette";

const THEME_KEY = "keiro-theme";

const system = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = state(system.matches);
system.addEventListener("change", () => systemIsDark.set(system.matches));

/** It matches if nothing should move unless it is told to. */
export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const chosen = state(localStorage.getItem(THEME_KEY));

export const isDark = derived(() => (chosen() ? chosen() === "dark" : systemIsDark()));
export const palette = derived(() => (isDark() ? DARK : LIGHT));

/** A switch back to the system's theme follows the system again. */
export function switchTheme(): void {
  const other = isDark() ? "light" : "dark";
  chosen.set(isDark() === systemIsDark() ? other : null);
  localStorage.setItem(THEME_KEY, chosen() ?? "");
}

effect(() => {
  document.documentElement.style.colorScheme = isDark() ? "dark" : "light";
});
