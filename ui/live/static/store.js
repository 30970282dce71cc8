// The browser's copy of the scenario: what Python last said, plus changes that it has not yet taken.

const RESEND_MS = 1000;

class Store extends EventTarget {
  /** Rises whenever the scenario changes, so that anything drawn can tell whether it is current. */
  stamp = 0;
  /** Hands changes to Streamlit; set by the hub. */
  send = null;
  #query = {};
  #pending = {};
  #session = null;
  #revision = -1;
  #pastSessions = new Set();
  #sent = null;
  #timer = null;

  get query() {
    return { ...this.#query, ...this.#pending };
  }

  /** Whether the browser is ahead of Python. */
  get ahead() {
    return Object.keys(this.#pending).length > 0;
  }

  get(field, fallback = "") {
    return this.#pending[field] ?? this.#query[field] ?? fallback;
  }

  set(field, value) {
    this.#pending[field] = value;
    this.stamp += 1;
    this.dispatchEvent(new Event("change"));
  }

  /** Hand the changes over, and keep doing so until Python has them: it may be restarting. */
  commit(delay = 0) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (!this.ahead) return;
      if (this.#sent?.stamp !== this.stamp) this.#sent = { id: `${Math.random()}`, stamp: this.stamp };
      this.send?.({ id: this.#sent.id, changes: { ...this.#pending } });
      this.commit(RESEND_MS);
    }, delay);
  }

  /** A slider is being held: nothing goes to Streamlit or the URL until it is let go. */
  hold() {
    clearTimeout(this.#timer);
  }

  /** Take in a script run's state. Returns whether what that run drew is current. */
  sync({ session, revision, ack, query }) {
    if (this.#pastSessions.has(session)) return false;
    if (session !== this.#session) {
      this.#pastSessions.add(this.#session);
      this.#session = session;
      this.#revision = -1;
    }
    if (revision > this.#revision) {
      this.#revision = revision;
      this.#query = query;
      if (this.ahead && this.#sent?.id === ack && this.#sent.stamp === this.stamp) this.#pending = {};
      else this.stamp += 1;
      this.dispatchEvent(new Event("change"));
    }
    return revision === this.#revision && !this.ahead;
  }
}

export const store = new Store();
