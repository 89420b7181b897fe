import { ArrowRight, Database } from 'lucide-react';
import type { Survey } from '../../../shared/model/survey.ts';
import { pathOn } from '../../../shared/wording/survey.ts';
import { api } from '../../api.ts';
import { followPromotion } from '../../parts/many-hosts.tsx';
import { investigateCrumb } from '../../parts/seeds.ts';
import { attempt, Badge, Button, SiteText, toast } from '../../ui/index.ts';

async function investigate({ seed }: Survey, url: string): Promise<void> {
  const parentId = (await api.survey.seedOf(seed.requested)) ?? undefined;
  await investigateCrumb({ url, ledBy: seed.final, parentId, afresh: true });
}

/** Adds an address that the survey found to the list of hosts, and goes there. */
export function Investigate({ survey, url }: { survey: Survey; url: string }) {
  return (
    <Button
      small
      icon={ArrowRight}
      aria-label={`Investigate ${pathOn(survey, url)}`}
      onClick={() => void attempt(() => investigate(survey, url))}
    >
      Investigate
    </Button>
  );
}

async function promote(survey: number, url?: string): Promise<void> {
  const { step, left } = await followPromotion(api.triage.promoteFinds({ survey, url }));
  if (!step && !left.length) toast('A Source covers that already.');
}

/** `id` is that of a stored survey, whose finds can be promoted. */
export function Seeds({ survey, id }: { survey: Survey; id?: number }) {
  if (!survey.seeds.length) return null;
  const collectable = survey.seeds.filter(({ verdict }) => verdict === 'collectable');
  return (
    <section className="stack tight" aria-label="Seeds to investigate">
      <div className="row">
        <h3 className="label grow">Seeds to investigate</h3>
        {id !== undefined && collectable.length > 1 && (
          <Button small icon={Database} onClick={() => void attempt(() => promote(id))}>
            Promote all
          </Button>
        )}
      </div>
      <ul className="survey-seeds">
        {survey.seeds.map(({ url, strategy, scope, what, verdict }) => (
          <li key={`${scope} ${strategy}`} className="row">
            <Badge tone={verdict === 'refused' ? 'violet' : 'good'}>{strategy}</Badge>
            <SiteText className="mono clip">{pathOn(survey, url)}</SiteText>
            <SiteText className="muted small clip grow">{what}</SiteText>
            {id !== undefined && verdict === 'collectable' && (
              <Button
                small
                icon={Database}
                aria-label={`Promote ${pathOn(survey, url)}`}
                onClick={() => void attempt(() => promote(id, url))}
              >
                Promote
              </Button>
            )}
            <Investigate survey={survey} url={url} />
          </li>
        ))}
      </ul>
    </section>
  );
}
