// Every word list, in English, German, Spanish and French.
export * from './words/bodies.ts';
export * from './words/calendar.ts';
export * from './words/kinds.ts';
export { wordsOf } from './words/lists.ts';
export * from './words/meetings.ts';
export * from './words/navigation.ts';
export * from './words/subject.ts';
export * from './words/topics.ts';
