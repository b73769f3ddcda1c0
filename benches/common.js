export const notices = (ids) => ids.map((process) => ({ at: 0, do: "notice", process }));
export const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

/** The strongest is down and the weakest notices. */
export const worstCase = (count, more) => ({ processes: count, down: [count], detector: "manual", events: notices([1]), ...more });

export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

/** Three significant digits. */
export const round = (value) => Number(value.toPrecision(3));

export async function milliseconds(work) {
  const started = performance.now();
  await work();
  return round(performance.now() - started);
}
