// The examples of each pass.
import { useEffect, useState } from "preact/hooks";
import { openInput } from "../app/actions.ts";
import { listExamples } from "../app/examples.ts";
import { useStore } from "../app/state.ts";
import { Tabs } from "../ui/controls.tsx";
import { factsOf, PASSES } from "../views/passes.ts";

const CHOICES = PASSES.map(({ name, title }) => ({ value: name, label: title }));

export function Gallery() {
  const { shown } = useStore("shown");
  const [pass, setPass] = useState(shown?.session.summary.pass ?? CHOICES[0]?.value ?? "");
  const [lists, setLists] = useState<Record<string, Awaited<ReturnType<typeof listExamples>>>>({});
  useEffect(() => {
    listExamples(pass).then((list) => setLists((others) => ({ ...others, [pass]: list })));
  }, [pass]);
  const facts = factsOf(pass);
  return (
    <>
      <Tabs label="Pass" value={pass} choices={CHOICES} onChange={setPass} />
      <div class="gallery stack" role="tabpanel" aria-label={facts?.title}>
        <p>
          <b>{facts?.llvmName}.</b> {facts?.question}
        </p>
        <ul class="cards">
          {lists[pass]?.map(({ name, title, summary }) => (
            <li key={name}>
              <button
                type="button"
                aria-current={name === shown?.example?.name}
                onClick={() => openInput({ example: name })}
              >
                <b>{title}</b>
                <span class="muted">{summary}</span>
              </button>
            </li>
          ))}
        </ul>
      </div>
    </>
  );
}
