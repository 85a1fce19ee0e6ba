// The target's banks as the view draws them: a colour, a shape and a name.
import { type ComponentType, createContext } from "preact";
import { useContext } from "preact/hooks";
import { useAnswer } from "../../engine/use-answer.ts";
import type { Label, Slot } from "../../picture/contract.ts";
import { Chip } from "../../ui/content.tsx";
import type { TargetSummary } from "./protocol.ts";

const NO_TARGET: TargetSummary = { name: "", banks: [], copy_costs: [], bank_of: {} };
const TargetContext = createContext(NO_TARGET);

export const useTarget = () => useContext(TargetContext);

/** Asks for the target once, on behalf of every chip inside the component. */
export function withTarget<Props extends object>(Content: ComponentType<Props>) {
  return (props: Props) => (
    <TargetContext.Provider value={useAnswer({ ask: "regbank_target" }) ?? NO_TARGET}>
      <Content {...props} />
    </TargetContext.Provider>
  );
}

/** For a bank's name in MIR, or null for no bank. */
export function lookOf(target: TargetSummary, name: string | null): { slot: Slot; text: string } {
  const bank = target.banks.find((each) => each.name === name);
  return { slot: bank?.slot ?? "none", text: bank?.label ?? name ?? "no bank" };
}

export interface Movement {
  from: string | null;
  to: string | null;
}

export function movementLabel(target: TargetSummary, { from, to }: Movement) {
  return [lookOf(target, from), "→", lookOf(target, to)] satisfies Label;
}

export function BankChip({ bank }: { bank: string | null }) {
  const { slot, text } = lookOf(useTarget(), bank);
  return <Chip slot={slot}>{text}</Chip>;
}

export function MovementChips({ from, to }: Movement) {
  return (
    <span class="bank-movement">
      <BankChip bank={from} /> → <BankChip bank={to} />
    </span>
  );
}
