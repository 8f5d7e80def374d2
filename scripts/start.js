// `npm start`. One process, with no shell between, so that a signal to npm reaches the command.
import './ready.js';

process.argv.splice(2, 0, 'lab');
await import('../dist/cli.js');
