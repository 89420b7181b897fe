import type { Leg, Observation } from '../../shared/model/survey.ts';
import type { Answer } from './answers.ts';
import type { Likeness } from './signature.ts';

const EXCERPT = 400;

function differenceOf({ leg }: Answer, { leg: control }: Answer): string {
  if (leg.status !== control.status) return `It answers ${leg.status} where the control answers ${control.status}.`;
  if (leg.redirectsTo) return 'It redirects to another place than the control does.';
  if (leg.type !== control.type)
    return `It is ${leg.type || 'untyped'} where the control is ${control.type || 'untyped'}.`;
  return "Its content differs from the control's.";
}

/** What is kept of a comparison, so that a person can judge it. */
export function observe(
  likeness: Likeness,
  answers: [Leg['role'], Answer][],
  candidate: Answer,
  control: Answer,
): Observation {
  const legs = answers.map(([role, { leg, signature }]): Leg => {
    const other = role === 'candidate' || role === 'replay' ? control : candidate;
    const excerpt = leg.redirectsTo ? [] : likeness.parting(signature, other.signature).slice(0, EXCERPT);
    return { role, ...leg, excerpt: structuredClone(excerpt.join('\n').slice(0, EXCERPT)) };
  });
  return { difference: differenceOf(candidate, control), legs };
}
