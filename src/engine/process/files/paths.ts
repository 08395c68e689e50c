export function baseName(path: string): string {
  if (!path.includes('/')) return path;
  return path.split('/').findLast((name) => name !== '') ?? path.slice(0, 1);
}

export function directoryName(path: string): string {
  const trimmed = path.replace(/(?<=[^/])\/+$/, '');
  const slash = trimmed.lastIndexOf('/');
  return slash < 0 ? '.' : trimmed.slice(0, slash).replace(/\/+$/, '') || '/';
}

export function joinPath(directory: string, name: string): string {
  return directory.endsWith('/') ? directory + name : `${directory}/${name}`;
}

/** The absolute path without `.` and `..`. It knows nothing of links. */
export function normalizePath(path: string, cwd = '/'): string {
  const names: string[] = [];
  for (const name of (path.startsWith('/') ? path : `${cwd}/${path}`).split('/')) {
    if (name === '..') names.pop();
    else if (name !== '' && name !== '.') names.push(name);
  }
  return `/${names.join('/')}`;
}
