import type { Report } from "./report.js";
import type { Scenario } from "./scenario.js";

export type { Report, Scenario };

/** Loads the engine and, in a browser, defines `<bully-sim>`. `source` is the wasm file, if `dist/` has been moved. */
export default function init(source?: string | URL): Promise<void>;

/** Runs a scenario, given as an object or as JSON text. Throws an `Error` that names what is wrong with it. */
export function run(scenario: Scenario | string): Report;

export interface BullySim extends HTMLElement {
  /** Opens a scenario, paused before its first event. Throws if it is refused, and changes nothing then. */
  load(scenario: Scenario | string): void;
  play(): void;
  pause(): void;
  /** Goes forward by one event. */
  step(): void;
  /** Goes back by one event. */
  back(): void;
  /** Leaves the state of a run with `until` = `ms`. */
  seek(ms: number): void;
  /** The scenario, with everything that the user has done in it. */
  scenario(): Scenario;
  report(): Report;
  /** The fragment, without `#`, that reopens the scenario, the moment and the view. */
  link(): string;
  /** Simulated milliseconds for each real one. */
  speed: number;
  readonly time: number;
  /** The number of events so far. */
  readonly steps: number;
  readonly playing: boolean;
}

export interface Progress {
  time: number;
  steps: number;
  leader: number | null;
}

declare global {
  interface HTMLElementTagNameMap {
    "bully-sim": BullySim;
  }
  interface HTMLElementEventMap {
    "bully-step": CustomEvent<Progress>;
    "bully-leader": CustomEvent<Progress>;
    "bully-error": CustomEvent<{ message: string }>;
  }
}
