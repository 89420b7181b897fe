/** Keeps the latest answer, so that turning a page or typing a filter compares nothing again. */
export function latest<T>(): (key: unknown, make: () => T) => T {
  let kept: { name: string; value: T } | undefined;
  return (key, make) => {
    const name = JSON.stringify(key);
    if (kept?.name !== name) kept = { name, value: make() };
    return kept.value;
  };
}
