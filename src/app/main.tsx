import { createRoot } from 'react-dom/client';
import './styles/palette.css';
import './styles/base.css';
import './styles/controls.css';
import { readLink } from '../scenario/links/read-link.ts';
import { followText } from './simulation/follow-text.ts';
import { useStore } from './store/store.ts';

followText();
useStore.getState().open((await readLink(location.hash)) ?? { text: '' });
createRoot(document.getElementById('root') as HTMLElement).render(null);
