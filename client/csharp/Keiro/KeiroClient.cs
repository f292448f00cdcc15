using System;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Keiro
{
    /// <summary>Calls a server's HTTP port. Thread-safe: make one and keep it.</summary>
    /// <remarks>
    /// A call that was shed or cut off, or found the server away, is sent again for a while and
    /// applies once. Only at an address where nothing has ever answered does it fail at once.
    /// </remarks>
    public sealed class KeiroClient : IDisposable
    {
        private readonly TimeSpan retryFor;

        /// <param name="address">Such as http://127.0.0.1:7411.</param>
        public KeiroClient(Uri address, ClientOptions options = null)
        {
            options = options ?? new ClientOptions();
            Channel = new Channel(address, options);
            Timeout = options.Timeout;
            retryFor = options.RetryFor;
        }

        public KeiroClient(Uri address, TimeSpan timeout)
            : this(address, new ClientOptions { Timeout = timeout })
        {
        }

        internal Channel Channel { get; }
        internal TimeSpan Timeout { get; }

        /// <summary>
        /// An id that no other request has. Calls make their own, so this is for a caller that may
        /// itself send a request again.
        /// </summary>
        public static string NewRequestId() => Requests.NewId();

        /// <summary>Closes the connections, and cancels their calls and watches.</summary>
        public void Dispose() => Channel.Dispose();

        /// <summary>Makes any unary call of keiro.v1.</summary>
        /// <param name="method">Such as "PathService/FindPath".</param>
        /// <param name="request">An object whose members are named as the proto's fields.</param>
        /// <param name="map">For a proxy to route UploadCells by, which names none.</param>
        /// <exception cref="KeiroException">It was refused, or no answer came.</exception>
        public async Task<TResponse> CallAsync<TResponse>(string method, object request,
            CancellationToken cancel = default(CancellationToken), string map = null)
        {
            JObject message = Requests.ToJson(request);
            Requests.AddId(method, message);
            string json = message.ToString(Formatting.None);
            string routing = Requests.Routing(map == null ? message : Requests.ToJson(new { map }));
            var backoff = new Backoff(retryFor, Timeout);
            string reply = await backoff.RepeatAsync(
                () => Channel.PostAsync(method, routing, json, backoff.Left, cancel),
                error => IsPassing(error) && Requests.IsRepeatable(method, message),
                cancel).ConfigureAwait(false);
            return JsonConvert.DeserializeObject<TResponse>(reply);
        }

        /// <summary>Opens an empty group of sessions, which reopens itself if it is lost.</summary>
        /// <param name="request">An OpenGroupRequest, such as new { Map = "town" }.</param>
        public async Task<SessionGroup> OpenGroupAsync(
            object request, CancellationToken cancel = default(CancellationToken)) =>
            new SessionGroup(await LiveGroup.OpenAsync(this, Requests.ToJson(request), cancel)
                .ConfigureAwait(false));

        /// <summary>For a series of calls, each of which has its own timeout.</summary>
        internal Backoff NewBackoff() => new Backoff(retryFor, TimeSpan.MaxValue);

        // Where nothing has ever answered, the address is more likely wrong, which will not pass.
        internal bool IsPassing(KeiroException error) =>
            error.Overloaded || (error.Code == "unavailable" && Channel.Answered);
    }
}
