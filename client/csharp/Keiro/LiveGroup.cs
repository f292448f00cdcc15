using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Keiro
{
    internal sealed class Incarnation
    {
        public readonly CancellationTokenSource Replaced = new CancellationTokenSource();
        public string Id;
        public int Number;  // How many came before it.
        public ulong BaseRevision;  // The caller's revisions are the server's plus this.
    }

    /// <summary>A group of sessions that outlives the server that holds it. Thread-safe.</summary>
    /// <remarks>
    /// Servers do not store groups, so one group of the game's is a series of the servers' own: its
    /// incarnations. A reply counts only if its incarnation is still the latest when it is
    /// accepted. So the ledger holds every tick that the caller saw succeed, and each incarnation's
    /// revisions are numbered on from all that the caller has seen.
    /// </remarks>
    internal sealed class LiveGroup
    {
        private const string OpenMethod = "SessionService/OpenGroup";
        private const string CloseMethod = "SessionService/CloseGroup";

        // For closing a group that could not be filled. If that fails too, it expires.
        private static readonly TimeSpan TidyTimeout = TimeSpan.FromSeconds(1);

        private readonly JObject opening;
        private volatile Incarnation latest;

        // Guards what follows, and is held through a reopening.
        private readonly SemaphoreSlim gate = new SemaphoreSlim(1);
        private readonly Ledger ledger = new Ledger();
        private ulong highestRevision;  // That the caller has seen.
        private KeiroException ending;  // Why it is gone for good, if it is known to be.

        private LiveGroup(KeiroClient client, JObject opening, string id)
        {
            Client = client;
            this.opening = opening;
            latest = new Incarnation { Id = id };
        }

        public KeiroClient Client { get; }
        public Incarnation Latest => latest;

        public static async Task<LiveGroup> OpenAsync(
            KeiroClient client, JObject opening, CancellationToken cancel)
        {
            var opened = await client.CallAsync<OpenGroupResponse>(OpenMethod, opening, cancel)
                .ConfigureAwait(false);
            return new LiveGroup(client, opening, opened.Group);
        }

        /// <summary>
        /// Makes an attempt on the latest incarnation, and again on the next if that one is lost or
        /// replaced. Of the calls that find one lost, one reopens it.
        /// </summary>
        public async Task<T> UseAsync<T>(
            Func<Incarnation, Task<T>> attempt, CancellationToken cancel)
        {
            for (Backoff backoff = Client.NewBackoff(); ;)
            {
                Incarnation source = latest;
                try
                {
                    return await attempt(source).ConfigureAwait(false);
                }
                catch (KeiroException error)
                {
                    if (source != latest) continue;
                    if (error.GroupEnd == null) throw;
                    if (error.GroupEnd != "lost")
                    {
                        await NoteEndingAsync(error).ConfigureAwait(false);
                        throw;
                    }
                    if (!await backoff.PauseAsync(cancel).ConfigureAwait(false)) throw;
                }
                await ReopenAsync(source, cancel).ConfigureAwait(false);
            }
        }

        /// <summary>Ends an attempt that succeeded, and renumbers its replies.</summary>
        public Task AcceptAsync(
            Incarnation source, IEnumerable<Revised> replies, Tick tick = null) =>
            UnderGateAsync(() =>
            {
                if (source != latest)
                    throw new KeiroException("aborted", "the group has been reopened");
                if (tick != null) ledger.Record(tick);
                foreach (Revised reply in replies)
                {
                    reply.Revision += source.BaseRevision;
                    highestRevision = Math.Max(highestRevision, reply.Revision);
                }
            });

        public async Task CloseAsync(CancellationToken cancel)
        {
            await NoteEndingAsync(Gone("closed", "the group has been closed"))
                .ConfigureAwait(false);
            await Client.CallAsync<object>(CloseMethod, new { Group = latest.Id }, cancel)
                .ConfigureAwait(false);
        }

        private static KeiroException Gone(string reason, string message) =>
            new KeiroException("not_found", message)
            {
                Metadata = { { KeiroException.GroupKey, reason } },
            };

        private Task NoteEndingAsync(KeiroException error) =>
            UnderGateAsync(() => ending = ending ?? error);

        private async Task UnderGateAsync(Action act)
        {
            await gate.WaitAsync().ConfigureAwait(false);
            try
            {
                act();
            }
            finally
            {
                gate.Release();
            }
        }

        private async Task ReopenAsync(Incarnation lost, CancellationToken cancel)
        {
            await gate.WaitAsync(cancel).ConfigureAwait(false);
            try
            {
                if (ending != null) throw ending;
                if (lost != latest) return;
                latest = new Incarnation
                {
                    Id = await RestorePatientlyAsync(cancel).ConfigureAwait(false),
                    Number = lost.Number + 1,
                    BaseRevision = highestRevision,
                };
            }
            finally
            {
                gate.Release();
            }
            lost.Replaced.Cancel();
        }

        private async Task<string> RestorePatientlyAsync(CancellationToken cancel)
        {
            try
            {
                return await Client.NewBackoff().RepeatAsync(
                    () => RestoreAsync(cancel), error => error.GroupEnd == "lost",
                    cancel).ConfigureAwait(false);
            }
            catch (KeiroException error)
            {
                string message = "the group was lost, and cannot be reopened: " + error.Message;
                throw error.Code == "not_found"
                    ? Gone("lost", message)
                    : new KeiroException(error.Code, message, error);
            }
        }

        private async Task<string> RestoreAsync(CancellationToken cancel)
        {
            var opened = await Client.CallAsync<OpenGroupResponse>(OpenMethod, opening, cancel)
                .ConfigureAwait(false);
            try
            {
                foreach (Tick tick in ledger.Replay())
                {
                    JObject page = tick.ToRequest();
                    page["group"] = opened.Group;
                    page["sinceRevision"] = long.MaxValue;  // The next tick reports every session.
                    await Client.CallAsync<object>(Requests.TickMethod, page, cancel)
                        .ConfigureAwait(false);
                }
                return opened.Group;
            }
            catch (KeiroException)
            {
                using (var hasty = new CancellationTokenSource(TidyTimeout))
                {
                    // WhenAny waits for it without throwing.
                    await Task.WhenAny(Client.CallAsync<object>(CloseMethod, opened, hasty.Token))
                        .ConfigureAwait(false);
                }
                throw;
            }
        }
    }
}
