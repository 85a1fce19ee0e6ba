// The controls that every pane and view shares. All are native ones underneath.
import type { ButtonHTMLAttributes, ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { Icon, type IconName } from "./Icon.tsx";

interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  look?: "primary" | "quiet";
  icon?: IconName;
  /** The name of a button that shows only its icon. */
  label?: string;
}

export function Button({ look, icon, label, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      title={label}
      aria-label={label}
      data-look={look}
      data-icon-only={children ? undefined : ""}
      {...rest}
      class={`button ${rest.class ?? ""}`}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export interface Choice<Value> {
  value: Value;
  label: string;
  title?: string;
}

interface ChoiceProps<Value> {
  /** The accessible name. */
  label: string;
  value: Value;
  choices: readonly Choice<Value>[];
  onChange(value: Value): void;
}

/** Radio buttons in a row. */
export function Segmented<Value>({ label, value, choices, onChange }: ChoiceProps<Value>) {
  const name = useId();
  return (
    <div class="segmented" role="radiogroup" aria-label={label}>
      {choices.map((choice) => (
        <label key={choice.label} title={choice.title}>
          <input
            type="radio"
            name={name}
            checked={choice.value === value}
            onChange={() => onChange(choice.value)}
          />
          {choice.label}
        </label>
      ))}
    </div>
  );
}

export function Select<Value>({ label, value, choices, onChange }: ChoiceProps<Value>) {
  return (
    <select
      class="input"
      aria-label={label}
      value={choices.findIndex((choice) => choice.value === value)}
      onChange={({ currentTarget }) => {
        const choice = choices[currentTarget.selectedIndex];
        if (choice) onChange(choice.value);
      }}
    >
      {choices.map((choice, index) => (
        <option key={choice.label} value={index}>
          {choice.label}
        </option>
      ))}
    </select>
  );
}

/** A row of tabs. What they show goes in an element with role="tabpanel". */
export function Tabs<Value>({ label, value, choices, onChange }: ChoiceProps<Value>) {
  const onKeyDown = (event: KeyboardEvent, index: number) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const tab = event.currentTarget as HTMLElement;
    if (!move) return;
    event.preventDefault();
    const next = tab.parentElement?.children[(index + move + choices.length) % choices.length];
    (next as HTMLElement).focus();
    (next as HTMLElement).click();
  };
  return (
    <div class="tabs" role="tablist" aria-label={label}>
      {choices.map((choice, index) => (
        <button
          key={choice.label}
          type="button"
          role="tab"
          aria-selected={choice.value === value}
          tabIndex={choice.value === value ? 0 : -1}
          onClick={() => onChange(choice.value)}
          onKeyDown={(event) => onKeyDown(event, index)}
        >
          {choice.label}
        </button>
      ))}
    </div>
  );
}

export function Switch(props: { label: string; checked: boolean; onChange(on: boolean): void }) {
  return (
    <label class="switch">
      <input
        type="checkbox"
        role="switch"
        checked={props.checked}
        aria-checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

/** A label at the left, its one control at the right, and a hint beneath. */
export function Field(props: { label: string; hint?: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children
    <label class="field">
      <span>{props.label}</span>
      {props.children}
      {props.hint && <small>{props.hint}</small>}
    </label>
  );
}

interface NumberProps {
  label: string;
  /** Undefined leaves it empty, showing the placeholder. */
  value: number | undefined;
  placeholder?: string;
  min?: number;
  max?: number;
  step?: number | "any";
  /** Called at each key, for valid values only. */
  onChange(value: number | undefined): void;
}

export function NumberInput({ label, value, onChange, ...limits }: NumberProps) {
  // What is being typed, such as "0.", must survive the render that it causes.
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <input
      class="input"
      type="number"
      aria-label={label}
      {...limits}
      value={typed ?? value ?? ""}
      onBlur={() => setTyped(null)}
      onInput={({ currentTarget: input }) => {
        setTyped(input.value);
        if (input.validity.valid) onChange(input.value ? input.valueAsNumber : undefined);
      }}
    />
  );
}
