// The Jupyter kernel. Cells run on this thread; the sockets have their own, so that Stop is heard during a busy loop.
import { writeSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import type { SocketsData } from './protocol/threads.js';

const connectionFile = process.argv[2];
if (connectionFile === undefined) {
  console.error('Jupyter starts this program with a connection file. To open JupyterLab, run: freeflight');
  process.exit(2);
}

const workerData: SocketsData = { connectionFile, shared: new Int32Array(new SharedArrayBuffer(16)) };
const sockets = new Worker(new URL('kernel-sockets.js', import.meta.url), { workerData });
sockets.on('error', (error) => {
  writeSync(2, `freeflight kernel: ${error.stack}\n`);
  process.exit(1);
});

// The library loads while the sockets bind and the front end connects. Its first requests wait here.
const early: unknown[] = [];
const hold = (message: unknown): number => early.push(message);
sockets.on('message', hold);
const { startSession } = await import('./session/session.js');
sockets.off('message', hold);
startSession(sockets, workerData.shared);
for (const message of early) sockets.emit('message', message);
