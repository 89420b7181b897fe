import { expect, test } from 'vitest';
import { kindIn, topicScore } from './words.ts';

test.each([
  ['Agenda Packet', 'packet'],
  ['BoardMinutes_2024', 'minutes'],
  ['Notice and agenda', 'agenda'],
  ['Notice of budget hearing', 'notice'],
  ['Budget and Finance Committee', undefined],
  ['Agendas & Minutes', undefined],
  ['Sitzungsprotokoll', 'minutes'],
  ['Orden del día', 'agenda'],
  ['Procès-verbal', 'minutes'],
])('%s names the kind %s', (text, kind) => expect(kindIn(text)).toBe(kind));

test('links rank by what their words promise', () => {
  const labels = ['Meeting Agendas & Minutes', 'Sitzungen', 'City Council', 'Report a pothole', 'Parks'];
  expect(labels.map(topicScore)).toEqual([3, 2, 1, 0, 0]);
});
