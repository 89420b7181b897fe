export { Button, IconButton, Keys } from './button.tsx';
export { Dialog } from './dialog.tsx';
export { Field, SearchField, Segmented } from './fields.tsx';
export { Menu } from './menu.tsx';
export { EmptyState, Pane, View } from './pane.tsx';
export { Badge, Callout, Meter, Spinner, type Tone } from './status.tsx';
export { ExternalLink, SiteText, Url } from './text.tsx';
export { attempt, toast } from './toasts.tsx';
export { VirtualList } from './virtual-list.tsx';
