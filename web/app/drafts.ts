// The user's own texts, kept in this browser, since a link holds one function of them at most.
export interface Draft {
  id: string;
  text: string;
  name?: string;
}

const MOST_DRAFTS = 20;

/** Where storage is refused, as in some frames, drafts last as long as the page. */
let latest: Draft | undefined;
let database: Promise<IDBDatabase> | undefined;

function finished<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function drafts(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  if (!database) {
    const request = indexedDB.open("passlens", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("drafts", { keyPath: "id" });
    database = finished(request);
  }
  return (await database).transaction("drafts", mode).objectStore("drafts");
}

/** Ids sort by the time at which they were made. */
export const newDraft = () => `${Date.now()}-${Math.random().toString(36).slice(2)}`;

export async function saveDraft(id: string, origin: Omit<Draft, "id">): Promise<void> {
  latest = { ...origin, id };
  try {
    const store = await drafts("readwrite");
    store.put({ ...origin, id });
    const ids = await finished(store.getAllKeys());
    for (const old of ids.slice(0, -MOST_DRAFTS)) if (old !== id) store.delete(old);
  } catch {
    // The link still holds the function in view.
  }
}

export async function readDraft(id: string): Promise<Draft | undefined> {
  if (latest?.id === id) return latest;
  return drafts("readonly")
    .then((store) => finished<Draft | undefined>(store.get(id)))
    .catch(() => undefined);
}

/** The newest first. */
export async function draftIds(): Promise<string[]> {
  const ids = drafts("readonly").then((store) => finished(store.getAllKeys()));
  return (await ids.catch(() => [])).map(String).reverse();
}

export async function forgetDrafts(): Promise<void> {
  await finished((await drafts("readwrite")).clear());
}
