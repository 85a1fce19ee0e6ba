// The user's own texts, kept in this browser, since a link holds one function of them at most.
// Where storage is refused, as in some frames, only the latest is kept, and only until a reload.
export interface Draft {
  text: string;
  name?: string;
}

/** Kept apart from the text, so that a list reads no module. */
export interface DraftLabel {
  id: string;
  label: string;
  saved: number;
}

const MOST_DRAFTS = 12;
const TABLES = ["texts", "labels"] as const;

let latest: { id: string; draft: Draft } | undefined;
let database: Promise<IDBDatabase> | undefined;

function finished<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function tables(mode: IDBTransactionMode) {
  if (!database) {
    const request = indexedDB.open("passlens", 1);
    request.onupgradeneeded = () => TABLES.map((name) => request.result.createObjectStore(name));
    database = finished(request);
  }
  const transaction = (await database).transaction(TABLES, mode);
  return { texts: transaction.objectStore("texts"), labels: transaction.objectStore("labels") };
}

async function newestFirst(labels: IDBObjectStore): Promise<DraftLabel[]> {
  return (await finished<DraftLabel[]>(labels.getAll())).sort((a, b) => b.saved - a.saved);
}

export const newDraft = () => Math.random().toString(36).slice(2);

/** `subject` names it in the list, unless it has a file's name. */
export async function saveDraft(id: string, draft: Draft, subject = "pasted text"): Promise<void> {
  latest = { id, draft };
  try {
    const { texts, labels } = await tables("readwrite");
    texts.put(draft, id);
    labels.put({ id, label: draft.name ?? subject, saved: Date.now() }, id);
    for (const old of (await newestFirst(labels)).slice(MOST_DRAFTS))
      for (const table of [texts, labels]) table.delete(old.id);
  } catch {}
}

export async function readDraft(id: string): Promise<Draft | undefined> {
  if (latest?.id === id) return latest.draft;
  return tables("readonly")
    .then(({ texts }) => finished<Draft | undefined>(texts.get(id)))
    .catch(() => undefined);
}

export const listDrafts = (): Promise<DraftLabel[]> =>
  tables("readonly").then(
    ({ labels }) => newestFirst(labels),
    () => [],
  );

export async function forgetDrafts(): Promise<void> {
  for (const table of Object.values(await tables("readwrite"))) table.clear();
}
