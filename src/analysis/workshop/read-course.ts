import { parse } from 'yaml';
import { Field } from '../../scenario/api/field.ts';
import type { Problems } from '../../scenario/model/source.ts';
import { type Lesson, lesson, type Workshop } from './lesson.ts';
import { checkAnswers, conform } from './read-workshop.ts';

const SECTION = /^# (Story|Task|Debrief|Notes) *$/m;

/** The built-in course, from the files of `content/lessons` by path. Throws for a lesson that is malformed. */
export function readCourse(files: Record<string, string>): Workshop {
  const lessons = Object.keys(files)
    .filter((path) => path.endsWith('/lesson.md'))
    .sort()
    .map((path) => {
      const folder = path.slice(0, path.lastIndexOf('/'));
      return readLesson(folder.slice(folder.lastIndexOf('/') + 1), (name) => files[`${folder}/${name}`]);
    });
  return {
    apiVersion: 'podscope/v1',
    kind: 'Workshop',
    id: 'course',
    title: 'How pods live and die',
    description:
      'Each lesson is a pod that goes wrong. Predict what it does, watch it, then repair it. Any repair that works passes.',
    lessons,
  };
}

function readLesson(id: string, file: (name: string) => string | undefined): Lesson {
  const [, frontMatter = '', body = ''] = /^---\r?\n(.*?)^---\r?\n(.*)/ms.exec(file('lesson.md') ?? '') ?? [];
  const [, ...parts] = body.split(SECTION);
  const sections = parts.flatMap((name, index) => (index % 2 ? [] : [[name.toLowerCase(), parts[index + 1]]]));
  const problems: Problems = { errors: [], warnings: [] };
  const field = new Field([0], problems);
  const read = conform(
    lesson,
    {
      id,
      ...parse(frontMatter, { schema: 'failsafe' }),
      ...Object.fromEntries(sections),
      start: file('start.yaml'),
      solution: file('solution.yaml'),
      alternative: file('alternative.yaml'),
    },
    field,
  );
  if (read) checkAnswers(read, field);
  if (read && problems.errors.length === 0) return read;
  throw new Error(`Lesson ${id}: ${problems.errors.map(({ field, message }) => `${field}: ${message}`).join('; ')}`);
}
