import { useTriage } from '../state.ts';
import { DecisionNoteDialog, PinPageDialog, PromoteDialog } from './decision-dialogs.tsx';
import { ListDialog } from './list-dialog.tsx';
import { PlaceDialog } from './place-dialog.tsx';
import { RequestsDialog } from './requests-dialog.tsx';
import './dialogs.css';

export function TriageDialogs() {
  const dialog = useTriage((state) => state.dialog);
  switch (dialog?.kind) {
    case 'promote':
      return <PromoteDialog {...dialog} />;
    case 'pin-page':
      return <PinPageDialog {...dialog} />;
    case 'place':
      return <PlaceDialog {...dialog} />;
    case 'note':
      return <DecisionNoteDialog {...dialog} />;
    case 'requests':
      return <RequestsDialog {...dialog} />;
    case 'list':
      return <ListDialog {...dialog} />;
    case undefined:
      return null;
  }
}
