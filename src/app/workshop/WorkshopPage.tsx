import { lazy, type ReactNode } from 'react';
import { LessonList } from './LessonList.tsx';
import { LessonView } from './LessonView.tsx';
import { keyOf, lessonOf, useSession } from './session.ts';
import './workshop.css';
import { WorkshopBar } from './WorkshopBar.tsx';

const Handout = lazy(async () => ({ default: (await import('./Handout.tsx')).Handout }));

/** Takes the place of the toolbar and the panes while a workshop is open. */
export function WorkshopPage(): ReactNode {
  const lesson = useSession(lessonOf);
  const handout = useSession(({ place }) => place.handout);
  if (lesson) return <LessonView key={keyOf(lesson)} lesson={lesson} />;
  if (handout) return <Handout />;
  return (
    <>
      <WorkshopBar />
      <LessonList />
    </>
  );
}
