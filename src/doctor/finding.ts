export interface Finding {
  /** NOTE: nothing is broken, but the user should know. */
  status: 'OK' | 'NOTE' | 'FAULT';
  /** What was found, and then any cure. */
  message: string;
}

export const ok = (message: string): Finding => ({ status: 'OK', message });

export const note = (message: string): Finding => ({ status: 'NOTE', message });

export const fault = (message: string): Finding => ({ status: 'FAULT', message });
