import type { StopReason } from '../../shared/model/extent.ts';
import type { Source } from '../../shared/model/source.ts';
import type { Database } from './database.ts';

/** A Source and its latest runs, as far as Coverage needs them. */
export interface SourceState extends Pick<Source, 'id' | 'site' | 'keyed'> {
  /** It lists pages, and does not read them for files. */
  listsPagesOnly: boolean;
  /** How the site now disagrees with the pin. */
  drift?: string;
  /** Why its latest run failed, if it did. */
  failure?: string;
  /** Its latest finished run. */
  run?: {
    startedAt: string;
    truncated: boolean;
    stoppedBy?: StopReason;
    stoppedBecause?: string;
    crawled: boolean;
    /** The most promising link that its crawl left. */
    unread?: string;
  };
}

const flag = (condition: string): string => `json(iif(${condition}, 'true', 'false'))`;

// json_patch leaves out each key whose value is null.
const STATES = `SELECT json_patch('{}', json_object(
    'id', s.id, 'site', s.site, 'keyed', definition -> 'keyed',
    'listsPagesOnly', ${flag("definition ->> 'addressesAre' = 'pages' AND definition ->> 'documents' IS NOT 1")},
    'drift', iif(drifted, coalesce((SELECT value ->> 'message' FROM json_each(definition, '$.warnings')
                                    WHERE value ->> 'code' GLOB 'drift-*'), definition ->> '$.drift.summary')),
    'failure', (SELECT ending ->> 'reason' FROM runs WHERE source_id = s.id AND state = 'failed' AND id > coalesce(r.id, 0)
                ORDER BY id DESC LIMIT 1),
    'run', iif(r.id, json_object(
      'startedAt', r.started_at, 'truncated', ${flag('r.truncated')},
      'stoppedBy', r.ending ->> 'stoppedBy', 'stoppedBecause', r.ending ->> 'stoppedBecause',
      'crawled', ${flag("json_type(r.ending, '$.crawl') NOT NULL")},
      'unread', iif(r.ending ->> '$.crawl.unread[0].promising', r.ending ->> '$.crawl.unread[0].url')
    ))
  )) AS state
  FROM sources s
  LEFT JOIN runs r ON r.id = (SELECT max(id) FROM runs WHERE source_id = s.id AND state = 'finished')
  ORDER BY s.id`;

export const sourceStates = (db: Database): SourceState[] =>
  db.all<{ state: string }>(STATES).map(({ state }) => JSON.parse(state));
