using System;
using System.Diagnostics;
using System.Threading;
using System.Threading.Tasks;

namespace Keiro
{
    /// <summary>
    /// The pauses between the attempts at one thing. They double, and are jittered so that a
    /// server's clients do not all come back at once.
    /// </summary>
    internal sealed class Backoff
    {
        private const double FirstPauseMs = 20;
        private const double LongestPauseMs = 1000;

        private static readonly Random Jitter = new Random(Guid.NewGuid().GetHashCode());

        private readonly Stopwatch clock = Stopwatch.StartNew();
        private readonly TimeSpan retryFor;
        private readonly TimeSpan timeout;
        private TimeSpan? firstFailure;
        private double longestMs = FirstPauseMs;

        public Backoff(TimeSpan retryFor, TimeSpan timeout)
        {
            this.retryFor = retryFor;
            this.timeout = timeout;
        }

        /// <summary>Of the timeout.</summary>
        public TimeSpan Left => TimeSpan.FromTicks(Math.Max((timeout - clock.Elapsed).Ticks, 0));

        /// <summary>Waits after a failure. False, at once, if there is no time for that.</summary>
        public async Task<bool> PauseAsync(CancellationToken cancel)
        {
            TimeSpan now = clock.Elapsed, pause;
            firstFailure = firstFailure ?? now;
            lock (Jitter)
                pause = TimeSpan.FromMilliseconds(longestMs * (1 + Jitter.NextDouble()) / 2);
            if (pause >= Left || now + pause - firstFailure >= retryFor) return false;
            longestMs = Math.Min(2 * longestMs, LongestPauseMs);
            await Task.Delay(pause, cancel).ConfigureAwait(false);
            return true;
        }

        /// <summary>Makes attempts until one succeeds, or is not worth another.</summary>
        public async Task<T> RepeatAsync<T>(Func<Task<T>> attempt,
            Predicate<KeiroException> worthAnother, CancellationToken cancel)
        {
            while (true)
            {
                try
                {
                    return await attempt().ConfigureAwait(false);
                }
                catch (KeiroException error)
                {
                    if (!worthAnother(error)) throw;
                    if (!await PauseAsync(cancel).ConfigureAwait(false)) throw;
                }
            }
        }
    }
}
