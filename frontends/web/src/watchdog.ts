const PATIENCE_SECONDS = 20;

/**
 * Gives up on work that shows no sign of life. It counts ticks, and not the time, so that it does
 * not blame the work when the device has slept.
 */
export class Watchdog {
  private silence = 0;
  private readonly timer: ReturnType<typeof setInterval>;

  constructor(giveUp: (error: Error) => void) {
    this.timer = setInterval(() => {
      if (++this.silence === PATIENCE_SECONDS)
        giveUp(new Error(`nothing came for ${PATIENCE_SECONDS} seconds`));
    }, 1000);
  }

  feed(): void {
    this.silence = 0;
  }

  end(): void {
    clearInterval(this.timer);
  }
}
