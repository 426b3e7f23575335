import type { sentences } from "#engine";

/** A failure as a code and values, which the window puts into words.
 * It is no Error, because those lose their fields on the way out of a worker. */
export type Problem = Readonly<{
  code: keyof typeof sentences;
  values?: Record<string, string | number>;
}>;

export const isProblem = (thrown: unknown): thrown is Problem =>
  typeof thrown === "object" && thrown !== null && !(thrown instanceof Error) && "code" in thrown;
