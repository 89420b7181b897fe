import { create } from 'zustand';

interface Place {
  view: string;
  /** What the view should show, in its own terms: a Source's id, a seed's id. */
  subject?: string | number;
}

export const usePlace = create<Place>(() => ({ view: 'triage' }));

export const show = (view: string, subject?: Place['subject']): void => usePlace.setState({ view, subject });
