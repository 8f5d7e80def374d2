// The kernel's type server. It ends when the kernel's end of the channel closes.
import { check, complete, inspect } from './answers.js';
import { Project } from './project.js';
import type { TypeRequest } from './requests.js';

const project = new Project();

process.on('SIGINT', () => {}); // Some front ends send Stop to the kernel's whole process group.
process.on('message', (request: TypeRequest) => {
  if (request.kind === 'add') return project.add(request.code);
  let answer;
  try {
    answer =
      request.kind === 'check'
        ? check(project, request.cell)
        : { complete, inspect }[request.kind](project, request.content);
  } catch (error) {
    answer = { failure: (error as Error).message };
  }
  process.send!(answer, undefined, {}, (error) => error && process.exit());
});
