export async function copyMarkdown() {}
export async function saveSvg() {}
export async function savePng() {}
export async function saveInput() {}
export async function saveResult() {}
export async function saveTrace() {}
export async function saveHtml() {}
