/** MIME type to data, as in a Jupyter display message. */
export type MimeBundle = Record<string, unknown>;

export interface CommMessage {
  data: Record<string, unknown>;
  buffers?: Uint8Array[];
}

/** One end of a Jupyter comm. */
export interface Comm {
  readonly id: string;
  send(message: CommMessage): void;
  close(): void;
  /** Runs even while a cell awaits. A throw or a rejection becomes an error in a cell. */
  onMessage?: (message: CommMessage) => void | Promise<void>;
  onClose?: () => void;
}

/** An output that can be replaced later. */
export interface Display {
  update(bundle: MimeBundle): void;
}

/** All that the widgets need from the kernel. Output goes to the cell whose code, or callback, is running. */
export interface Host {
  display(bundle: MimeBundle): Display;
  /** Shows an error with its traceback, without ending anything. */
  showError(error: unknown): void;
  /** Plain text for any value, with huge arrays summarised. */
  describe(value: unknown): string;
  openComm(target: string, message: CommMessage, metadata?: Record<string, unknown>): Comm;
  /** Accepts comms that the front end opens on `target`. */
  acceptComms(target: string, accept: (comm: Comm, message: CommMessage) => void): void;
}
