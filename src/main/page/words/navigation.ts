import { anyOf, onlyOneOf, wordsOf } from './lists.ts';

const CREDIT = anyOf(
  '(?:powered|designed|developed|hosted|created|built|(?:web ?)?sites?|design|cms) by',
  '(?:realisiert|erstellt|entwickelt) (?:von|durch|mit)',
  '(?:desarrollado|disenado|creado) por',
  '(?:realise|propulse|concu) par',
);

/** "Website by Acme": a vendor's advert. */
export const namesMaker = (text: string): boolean => CREDIT.test(wordsOf(text));

const NEXT_PAGE = onlyOneOf(
  '(?:go to )?next(?: page)?|older(?: posts| entries)?',
  'weiter|nachste(?: seite)?|altere(?: beitrage)?',
  '(?:pagina )?siguiente',
  '(?:page )?suivante?',
);
export const ARCHIVE = anyOf(
  'archives?|archived|past|previous|prior|older|earlier|historical',
  '[a-z]*archiv|fruhere|vergangene|altere',
  'archivo|historico|anteriores|pasadas',
  'precedente?s|anciens|anciennes|passees|anterieure?s',
);

const MORE = onlyOneOf(
  '(?:load|show) more(?: [a-z]+)?',
  'mehr (?:laden|anzeigen)',
  'cargar mas',
  '(?:charger|afficher) plus',
);
const PREVIOUS_PAGE = onlyOneOf(
  '(?:go to )?prev(?:ious)?(?: page| month)?',
  'vorherige(?: seite)?',
  '(?:pagina )?anterior',
  '(?:page )?precedente?',
);

export const namesPreviousPage = (text: string): boolean => PREVIOUS_PAGE.test(wordsOf(text));
export const asksForMore = (text: string): boolean => MORE.test(wordsOf(text));
export const namesNextPage = (text: string): boolean => NEXT_PAGE.test(wordsOf(text)) || asksForMore(text);
/** "Previous meetings" names one. A pager's "Previous" does not. */
export const namesArchive = (text: string): boolean => ARCHIVE.test(wordsOf(text)) && !namesPreviousPage(text);

const UNAVAILABLE = anyOf(
  'not available|unavailable|not found|no longer (?:available|exists)|expired|does not exist|could not (?:be found|find)|' +
    'access denied',
  'nicht (?:verfugbar|gefunden|vorhanden)|abgelaufen',
  'no (?:esta )?disponible|no (?:se )?encontr[a-z]*|caducado|no existe',
  '(?:pas|non|plus) disponible|indisponible|introuvable|expire',
);
const OUTAGE = anyOf(
  '(?:down|offline|unavailable) for (?:[a-z]+ )?maintenance|(?:under|undergoing) (?:[a-z]+ )?maintenance|' +
    '(?:site|website|scheduled) maintenance|maintenance (?:mode|in progress)|be (?:right )?back (?:soon|shortly)|' +
    '(?:temporarily|currently|service|site) (?:unavailable|offline|down)|database (?:connection|error)|' +
    '(?:server|fatal|critical|runtime|unexpected|application) error|error (?:has )?occurred|something went wrong|' +
    'too many (?:connections|requests)|try again later|bad gateway',
  'wartungs(?:arbeiten|modus)|vorubergehend nicht|datenbank(?:fehler|verbindung)|fehler (?:ist )?aufgetreten',
  'en mantenimiento|temporalmente (?:no disponible|fuera)|(?:producido|ocurrido) un error|error (?:interno|del servidor)',
  'en maintenance|(?:temporairement|momentanement) indisponible|erreur (?:est survenue|interne|de connexion)',
);
const PAGE_TOOLS = anyOf(
  'print[a-z]*|share|e ?mail|tweet|translate|log ?in|sign in|feedback|permalink',
  'druck[a-z]*|teilen',
  'imprimir|compartir',
  'imprimer|partager',
);

export const namesUnavailable = (text: string): boolean => UNAVAILABLE.test(wordsOf(text));
/** Says that a site is out of order for now, which is not to say that anything is gone. */
export const namesOutage = (text: string): boolean => OUTAGE.test(wordsOf(text));
/** Print, share and the like: links that every page has to itself. */
export const namesPageTool = (text: string): boolean => PAGE_TOOLS.test(wordsOf(text));

const GOVERNANCE = anyOf(
  'about|govern[a-z]*|financ[a-z]*|clerk|treasurer|administration|officers|departments?|resources|downloads?|files|' +
    'library|archives?|publications?|records|policies|bylaws|parish|borough|township|members',
  'uber uns|rathaus|politik|verwaltung|gemeinde|finanzen|[a-z]*archiv',
  'ayuntamiento|municipalidad|gobierno|gestion|institucional|archivo',
  'mairie|municipalite|vie municipale|a propos|gouvernance|finances',
);

/** "About", "Finances" and the like: pages that promise nothing, and often lead to records. */
export const namesGovernance = (text: string): boolean => GOVERNANCE.test(wordsOf(text));

const SCHEDULE = anyOf(
  'schedules?|calendar|dates|next|upcoming|information|annual|regular|monthly',
  '[a-z]*termine|[a-z]*kalender',
  'calendario|fechas|proxim[a-z]+',
  'calendrier|dates|prochaine?s?',
);

export const namesSchedule = (text: string): boolean => SCHEDULE.test(wordsOf(text));
