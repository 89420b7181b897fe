import type { Page } from './page.ts';
import { TOPIC, topicScore } from './words.ts';

const TITLE = /<title\b[^<>]{0,200}>([^<]{1,300})/i;
const FRONT_PATH =
  /^\/(?:(?:en|de|es|fr|it|nl|pt|ca|cy)\/?)?(?:(?:index|default|home|accueil|inicio|startseite)(?:\.\w+|\/)?)?$/i;
const LONGEST_HEADLINE = 1000;

/** The markup of the first and last h1: the first is often the site's name. */
function headlinesIn(text: string): string[] {
  const ends = [...new Set([text.indexOf('<h1'), text.lastIndexOf('<h1')])].filter((at) => at >= 0);
  return ends.flatMap((at) => text.slice(at, at + LONGEST_HEADLINE).split('</h1', 1));
}

function readHeadings({ text }: Page): string[] {
  const written = [...headlinesIn(text).reverse(), TITLE.exec(text)?.[1] ?? ''];
  return written.map((markup) => markup.replace(/<[^<>]*>?|&#?\w+;/g, ' '));
}

/** A page's headlines and title. It needs no tree. */
export const headingsOf = (page: Page): string[] => page.derived(readHeadings);

const readTopics = (page: Page): string[] => [
  ...headingsOf(page),
  ...page.url.pathname.split('/').filter(Boolean).slice(-2),
];
const readTopicScore = (page: Page): number => Math.max(...topicsOf(page).map(topicScore));

/** What a page says that it is about: its headline, title and address, the most telling first. It needs no tree. */
export const topicsOf = (page: Page): string[] => page.derived(readTopics);

/** The best `topicScore` among a page's topics. */
export const topicScoreOfPage = (page: Page): number => page.derived(readTopicScore);

export const isFrontAddress = ({ pathname, search }: URL): boolean => FRONT_PATH.test(pathname) && !search;

/** A site's front page, unless the whole site is one of agendas and minutes. */
export const isFrontPage = (page: Page): boolean => isFrontAddress(page.url) && topicScoreOfPage(page) < TOPIC.papers;
