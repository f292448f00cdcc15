using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Keiro
{
    /// <summary>Units' trips, kept shortest as the map changes and both ends move.</summary>
    /// <remarks>
    /// When a restart or a failover loses the group, a tick, a read or a watch opens another,
    /// restores the sessions and targets of every tick that succeeded, and carries on. Revisions go
    /// on rising, and every session is reported again. A group that is known to have ended in any
    /// other way is not reopened.
    /// </remarks>
    public sealed class SessionGroup
    {
        private readonly LiveGroup group;
        private ulong revision;  // Of the last reply that TickAsync returned.

        internal SessionGroup(LiveGroup group)
        {
            this.group = group;
        }

        /// <summary>Whoever knows it can use the group. Reopening changes it.</summary>
        public string Id => group.Latest.Id;

        /// <summary>How many times the group has been lost and reopened.</summary>
        public int Reopenings => group.Latest.Number;

        /// <summary>
        /// Applies all of a tick, or none. Await it before changing that tick or sending the next.
        /// </summary>
        /// <returns>
        /// The sessions that changed since the last tick that succeeded, so a lost reply loses
        /// nothing. If one is listed twice, its last entry is the newest.
        /// </returns>
        public async Task<TickResponse> TickAsync(
            Tick tick, CancellationToken cancel = default(CancellationToken))
        {
            TickResponse reply = await SendAsync(tick, revision, cancel).ConfigureAwait(false);
            while (reply.More)
            {
                var empty = new Tick { OmitAdvances = tick.OmitAdvances };
                var page = await SendAsync(empty, reply.Revision, cancel).ConfigureAwait(false);
                page.Sessions.InsertRange(0, reply.Sessions);
                reply = page;
            }
            revision = reply.Revision;
            return reply;
        }

        /// <param name="request">A ReadSessionRequest less its group: new { Id = 7 }.</param>
        public Task<ReadSessionResponse> ReadAsync(
            object request, CancellationToken cancel = default(CancellationToken))
        {
            JObject message = Requests.ToJson(request);
            return group.UseAsync(async source =>
            {
                message["group"] = source.Id;
                var reply = await group.Client
                    .CallAsync<ReadSessionResponse>("SessionService/ReadSession", message, cancel)
                    .ConfigureAwait(false);
                await group.AcceptAsync(source, new[] { reply.Session }).ConfigureAwait(false);
                return reply;
            }, cancel);
        }

        public GroupWatch Watch(bool omitAdvances = false) => new GroupWatch(group, omitAdvances);

        /// <summary>Closes the group and its sessions. Harmless if it is already gone.</summary>
        public Task CloseAsync(CancellationToken cancel = default(CancellationToken)) =>
            group.CloseAsync(cancel);

        private Task<TickResponse> SendAsync(Tick tick, ulong since, CancellationToken cancel)
        {
            JObject request = tick.ToRequest();
            Requests.AddId(Requests.TickMethod, request);  // The same one for every incarnation.
            return group.UseAsync(async source =>
            {
                request["group"] = source.Id;
                request["sinceRevision"] = since - Math.Min(since, source.BaseRevision);
                var reply = await group.Client
                    .CallAsync<TickResponse>(Requests.TickMethod, request, cancel)
                    .ConfigureAwait(false);
                var replies = reply.Sessions.Concat(new Revised[] { reply });
                await group.AcceptAsync(source, replies, tick).ConfigureAwait(false);
                return reply;
            }, cancel);
        }
    }
}
