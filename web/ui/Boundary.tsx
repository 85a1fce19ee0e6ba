// Keeps a fault, or code that is still to load, from taking more than its own pane.
import type { ComponentChildren, ComponentType } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect, useState } from "preact/hooks";
import { Notice } from "./content.tsx";

/** It tries again whenever `retryOn` changes. */
export function Boundary(props: { retryOn?: unknown; children: ComponentChildren }) {
  const [error, retry] = useErrorBoundary();
  useEffect(() => void (error && retry()), [props.retryOn]);
  if (!error) return <>{props.children}</>;
  return (
    <Notice tone="bad">
      <span role="alert">This part of the page failed: {String(error.message)}. </span>
      <button type="button" class="link" onClick={retry}>
        Try again
      </button>
    </Notice>
  );
}

/** A component whose code is fetched when it is first shown. */
export function lazy(load: () => Promise<ComponentType>): ComponentType {
  let Loaded: ComponentType | undefined;
  return () => {
    const [outcome, setOutcome] = useState<{ error?: unknown }>({});
    useLayoutEffect(() => {
      if (Loaded) return;
      const arrive = (component: ComponentType) => {
        Loaded = component;
        setOutcome({});
      };
      load().then(arrive, (error) => setOutcome({ error }));
    }, []);
    if (outcome.error) throw outcome.error;
    return Loaded ? <Loaded /> : null;
  };
}
