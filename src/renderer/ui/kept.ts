import { type Dispatch, type SetStateAction, useCallback, useEffect, useState } from 'react';
import { create } from 'zustand';

const useValues = create<Record<string, unknown>>(() => ({}));

/** Sets a kept value from outside its view. */
export const keep = <T>(name: string, next: T | ((value: T | undefined) => T)): void =>
  useValues.setState((all) => ({ [name]: next instanceof Function ? next(all[name] as T | undefined) : next }));

/** `useState` that outlasts its component, so that a view comes back as it was left. `name` is unique in the window. */
export function useKept<T>(name: string, initial: T): [T, Dispatch<SetStateAction<T>>] {
  const [fallback] = useState(() => initial);
  const read = useCallback(
    (all: Record<string, unknown>) => (name in all ? (all[name] as T) : fallback),
    [name, fallback],
  );
  const set = useCallback(
    (next: SetStateAction<T>) => keep(name, next instanceof Function ? next(read(useValues.getState())) : next),
    [name, read],
  );
  return [useValues(read), set];
}

export interface Selection<Row> {
  current: Row | undefined;
  /** -1 in an empty list. */
  index: number;
  select: (row: Row) => void;
  step: (by: number) => void;
}

/**
 * The selected row of a list, kept by its key under `name`. It stays selected whatever comes to sort before it. When
 * it leaves the list, the row that takes its place is selected.
 */
export function useSelection<Row>(
  name: string,
  rows: readonly Row[],
  keyOf: (row: Row) => string | number,
): Selection<Row> {
  const [key, setKey] = useKept<string | number | undefined>(name, undefined);
  const [lastIndex, setLastIndex] = useState(0);
  const found = rows.findIndex((row) => keyOf(row) === key);
  const index = found >= 0 ? found : Math.min(lastIndex, rows.length - 1);
  if (index >= 0 && index !== lastIndex) setLastIndex(index);
  const current = rows[index];
  const currentKey = current && keyOf(current);
  useEffect(() => {
    if (currentKey !== undefined) setKey(currentKey);
  }, [currentKey, setKey]);
  const select = (row: Row | undefined): void => row && setKey(keyOf(row));
  return { current, index, select, step: (by) => select(rows[index + by]) };
}
