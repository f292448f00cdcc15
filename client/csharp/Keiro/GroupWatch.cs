using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Keiro
{
    /// <summary>Every session of a group, and then each one that changes. For one reader.</summary>
    /// <remarks>
    /// It carries on after a broken connection or a reopening: it lists every session again, and as
    /// closed any that were closed meanwhile.
    /// </remarks>
    public sealed class GroupWatch : IDisposable
    {
        // HTTP/1.1 has no ping, so three missed heartbeats stand for a server that has vanished.
        private static readonly TimeSpan LongestSilence = TimeSpan.FromSeconds(20);

        private readonly LiveGroup group;
        private readonly bool omitAdvances;
        private Stream call;
        private Incarnation callSource;

        // The sessions that the reader takes to be open, by this call's word or an earlier one's.
        private readonly HashSet<ulong> open = new HashSet<ulong>();
        private readonly HashSet<ulong> unconfirmed = new HashSet<ulong>();

        internal GroupWatch(LiveGroup group, bool omitAdvances)
        {
            this.group = group;
            this.omitAdvances = omitAdvances;
        }

        /// <summary>Waits for news, or up to 5 seconds for a heartbeat, which has none.</summary>
        /// <exception cref="KeiroException">The group or the server is gone.</exception>
        public async Task<WatchGroupResponse> NextAsync(
            CancellationToken cancel = default(CancellationToken))
        {
            KeiroClient client = group.Client;
            WatchGroupResponse news = await group.UseAsync(
                source => client.NewBackoff().RepeatAsync(
                    () => ReadAsync(source, cancel),
                    error => client.IsPassing(error) && source == group.Latest,
                    cancel),
                cancel).ConfigureAwait(false);
            AddMissedCloses(news);
            return news;
        }

        public void Dispose() => EndCall();

        private async Task<WatchGroupResponse> ReadAsync(
            Incarnation source, CancellationToken cancel)
        {
            if (callSource != source) EndCall();
            callSource = source;
            try
            {
                string json = await ReceiveAsync(cancel).ConfigureAwait(false);
                var news = JsonConvert.DeserializeObject<WatchGroupResponse>(json);
                await group.AcceptAsync(source, news.Sessions).ConfigureAwait(false);
                return news;
            }
            catch
            {
                EndCall();
                throw;
            }
        }

        // Reads from the call, which it begins if there is none.
        private async Task<string> ReceiveAsync(CancellationToken cancel)
        {
            Channel channel = group.Client.Channel;
            Func<CancellationToken, Task<string>> receive = async stop =>
            {
                if (call == null)
                {
                    JObject request = Requests.ToJson(new { Group = callSource.Id, omitAdvances });
                    call = await channel.OpenAsync("SessionService/WatchGroup", request, stop)
                        .ConfigureAwait(false);
                }
                return await Envelopes.ReadAsync(call, stop).ConfigureAwait(false);
            };
            CancellationToken replaced = callSource.Replaced.Token;
            using (var either = CancellationTokenSource.CreateLinkedTokenSource(cancel, replaced))
            {
                try
                {
                    return await channel.GuardAsync(LongestSilence, either.Token, receive)
                        .ConfigureAwait(false);
                }
                catch (OperationCanceledException) when (!cancel.IsCancellationRequested)
                {
                    throw new KeiroException("aborted", "the group has been reopened");
                }
                catch (KeiroException error) when (error.Code == "deadline_exceeded")
                {
                    throw channel.Error("unavailable", "has fallen silent", error);
                }
            }
        }

        private void EndCall()
        {
            call?.Dispose();
            call = null;
            unconfirmed.UnionWith(open);
            open.Clear();
        }

        // A new call lists what is open, but not what was closed since the last one.
        private void AddMissedCloses(WatchGroupResponse news)
        {
            List<ulong> listed = news.Sessions.Select(session => session.Id).ToList();
            open.ExceptWith(news.Closed);
            open.UnionWith(listed);
            unconfirmed.ExceptWith(listed);
            if (news.More) return;
            news.Closed.AddRange(unconfirmed);
            unconfirmed.Clear();
        }
    }
}
