import { type ReactNode, useState } from 'react';
import { Button } from '../controls/Button.tsx';
import { Dialog } from '../controls/Dialog.tsx';
import { stepFocus } from '../controls/step-focus.ts';
import { closeDialog } from '../frame/dialogs.ts';
import { openScenario } from '../opening/open-scenario.ts';
import { useStore } from '../store/store.ts';
import { searchExamples } from './gallery.ts';
import './gallery.css';

function open(text: string): void {
  closeDialog();
  openScenario({ text });
  if (text) useStore.getState().showPane('timeline');
  else useStore.getState().goTo({ line: 1, column: 1 });
}

export function GalleryDialog(): ReactNode {
  const [query, setQuery] = useState('');
  const found = searchExamples(query);
  const topics = [...new Set(found.map(({ topic }) => topic))];

  return (
    <Dialog title="Examples" wide onClose={closeDialog}>
      <div
        className="gallery"
        onKeyDown={(event) =>
          event.key.startsWith('Arrow') && stepFocus(event, 'input, .choice', ['ArrowUp', 'ArrowDown'])
        }
      >
        <div className="gallery-search">
          <input
            type="search"
            className="field"
            data-autofocus
            aria-label="Search by symptom"
            placeholder="Search by symptom: CrashLoopBackOff, 137, stuck, Job never ends…"
            value={query}
            onChange={({ target }) => setQuery(target.value)}
            onKeyDown={(event) => {
              if (event.key !== 'Enter' || !found[0]) return;
              event.preventDefault();
              open(found[0].text);
            }}
          />
          <Button onClick={() => open('')}>Start empty</Button>
        </div>
        <p role="status" className={found.length > 0 ? 'visually-hidden' : 'muted'}>
          {found.length > 0
            ? `${found.length} found`
            : 'No example mentions that. Try a status, an exit code or a field.'}
        </p>
        <div className="gallery-topics">
          {topics.map((topic) => (
            <section key={topic}>
              <h3>{topic}</h3>
              <ul className="choices">
                {found
                  .filter((example) => example.topic === topic)
                  .map(({ name, title, description, text }) => (
                    <li key={name}>
                      <button type="button" className="choice" onClick={() => open(text)}>
                        <strong>{title}</strong> <span className="muted">{description}</span>
                      </button>
                    </li>
                  ))}
              </ul>
            </section>
          ))}
        </div>
      </div>
    </Dialog>
  );
}
