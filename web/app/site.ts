// Whether this page is the site, or the one HTML file that the site exports.
import type { Address } from "../model/address.ts";

/** The id of the exported file's element that holds its address as JSON. */
export const CARRIED_ID = "address";

export const standalone = import.meta.env.MODE === "standalone";

export function carriedAddress(): Address | undefined {
  const json = document.getElementById(CARRIED_ID)?.textContent;
  return json ? JSON.parse(json) : undefined;
}
