// The input's functions, those with most to see first. They are listed at once and ranked meanwhile.
import { useEffect, useMemo, useState } from "preact/hooks";
import { showFunction } from "../app/actions.ts";
import { reportsOf, scoreFunctions } from "../app/ranking.ts";
import { type Shown, useStore } from "../app/state.ts";
import { ranked } from "../model/ranking.ts";
import { Picker } from "./Picker.tsx";

function List({ shown: { session, description } }: { shown: Shown }) {
  const { source, summary } = session;
  const { functions } = description;
  const reports = reportsOf(source, summary.pass);
  const [query, setQuery] = useState("");
  const [scored, setScored] = useState(reports.length);
  useEffect(() => {
    const closed = new AbortController();
    const onBatch = () => setScored(reports.length);
    // Unranked, the list still serves; a function's own failure shows when it is picked.
    scoreFunctions(source, summary.pass, description, closed.signal, onBatch).catch(() => {});
    return () => closed.abort();
  }, [reports]);
  const items = useMemo(() => ranked(functions, reports, query), [reports, scored, query]);
  const status =
    scored < functions.length
      ? `Ranking: ${scored} of ${functions.length} functions`
      : `${description.description}.`;
  const onPick = (index: number) => showFunction(functions[index]?.name ?? "");
  return (
    <Picker label="Search the functions" {...{ query, items, status, onPick }} onQuery={setQuery}>
      {(index) => {
        const report = reports[index];
        return (
          <>
            <span class="two-lines">
              <b class="mono">{functions[index]?.name}</b>
              <small data-tone={report?.error ? "bad" : report?.score ? "accent" : "muted"}>
                {report?.headline}
              </small>
            </span>
            {report && !report.error && (
              <small class="muted">{report.instructions.toLocaleString("en")} instructions</small>
            )}
          </>
        );
      }}
    </Picker>
  );
}

export function Functions() {
  const { shown } = useStore("shown");
  return shown && <List shown={shown} />;
}
