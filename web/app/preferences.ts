// What this browser remembers of its user. A frame may be refused storage, and then forgets.
export function recall(key: string): string | null {
  try {
    return localStorage.getItem(`passlens.${key}`);
  } catch {
    return null;
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(`passlens.${key}`, value);
  } catch {}
}

const { dataset } = document.documentElement;

export function followTheme(): void {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const chosen = new URLSearchParams(location.search).get("theme") ?? recall("theme");
    dataset.theme = chosen ?? (dark.matches ? "dark" : "light");
  };
  dark.addEventListener("change", apply);
  apply();
}

export function toggleTheme(): void {
  dataset.theme = dataset.theme === "dark" ? "light" : "dark";
  remember("theme", dataset.theme);
}
