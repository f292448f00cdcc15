using System;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Net.Sockets;
using System.Security.Authentication;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Keiro
{
    /// <summary>The way to one server, and what a failure on it means. Thread-safe.</summary>
    internal sealed class Channel : IDisposable
    {
        private const string TrailerPrefix = "trailer-";

        private readonly HttpClient http;
        private readonly CancellationTokenSource closing = new CancellationTokenSource();
        private volatile bool answered;

        public Channel(Uri address, ClientOptions options)
        {
            string token = options.Token ?? "";
            if (token.Any(c => c < '!' || c > '~'))
                throw new ArgumentException("a token must be printable ASCII, with no spaces");
            http = new HttpClient(Tls.NewHandler(address, options))
            {
                BaseAddress = address,
                Timeout = Timeout.InfiniteTimeSpan,
            };
            HttpRequestHeaders headers = http.DefaultRequestHeaders;
            headers.ExpectContinue = false;
            if (token != "") headers.TryAddWithoutValidation("Authorization", "Bearer " + token);
        }

        /// <summary>Whether anything at the address ever has.</summary>
        public bool Answered => answered;

        public void Dispose()
        {
            closing.Cancel();
            http.Dispose();
        }

        /// <summary>One attempt at a unary call. Returns the reply's JSON.</summary>
        public Task<string> PostAsync(
            string method, string map, string json, TimeSpan timeout, CancellationToken cancel)
        {
            var content = new StringContent(json, Encoding.UTF8, "application/json");
            HttpRequestMessage request = NewRequest(method, map, content);
            request.Headers.Add("Connect-Timeout-Ms", ((long)timeout.TotalMilliseconds).ToString());
            return GuardAsync(timeout, cancel, async stop =>
            {
                using (var reply = await http.SendAsync(request, stop).ConfigureAwait(false))
                {
                    await CheckAsync(reply).ConfigureAwait(false);
                    return await reply.Content.ReadAsStringAsync().ConfigureAwait(false);
                }
            });
        }

        /// <summary>Begins a call whose reply is a stream. It must run under GuardAsync.</summary>
        public async Task<Stream> OpenAsync(string method, JObject message, CancellationToken stop)
        {
            var content = new ByteArrayContent(Envelopes.Wrap(message.ToString(Formatting.None)));
            content.Headers.ContentType = new MediaTypeHeaderValue("application/connect+json");
            HttpResponseMessage reply = await http.SendAsync(
                NewRequest(method, Requests.Routing(message), content),
                HttpCompletionOption.ResponseHeadersRead, stop).ConfigureAwait(false);
            await CheckAsync(reply).ConfigureAwait(false);
            return await reply.Content.ReadAsStreamAsync().ConfigureAwait(false);
        }

        /// <summary>Bounds a use of the network, and makes its failure a KeiroException.</summary>
        public async Task<T> GuardAsync<T>(
            TimeSpan timeout, CancellationToken cancel, Func<CancellationToken, Task<T>> use)
        {
            CancellationToken closed = closing.Token;
            using (var stop = CancellationTokenSource.CreateLinkedTokenSource(cancel, closed))
            {
                stop.CancelAfter(timeout);
                try
                {
                    return await use(stop.Token).ConfigureAwait(false);
                }
                catch (Exception error) when (stop.IsCancellationRequested || IsBreak(error))
                {
                    cancel.ThrowIfCancellationRequested();
                    if (closed.IsCancellationRequested)
                        throw new KeiroException("canceled", "the client was closed");
                    throw stop.IsCancellationRequested
                        ? Error("deadline_exceeded", "did not answer in time", error)
                        : Error("unavailable", Explain(error), error);
                }
            }
        }

        public KeiroException Error(string code, string what, Exception cause = null) =>
            new KeiroException(code, $"the server at {http.BaseAddress} {what}", cause);

        private static HttpRequestMessage NewRequest(string method, string map, HttpContent content)
        {
            var request = new HttpRequestMessage(HttpMethod.Post, "keiro.v1." + method);
            request.Content = content;
            if (map != "") request.Headers.TryAddWithoutValidation("keiro-map", map);
            return request;
        }

        private static bool IsBreak(Exception error) =>
            error is HttpRequestException || error is IOException || error is WebException;

        private string Explain(Exception error)
        {
            string advice = answered
                ? "stopped before it finished the call"
                : "closed the connection at once; it may want https, or another certificate";
            if (error.InnerException is SocketException)
                advice = "does not answer; start keiro-server or check the address";
            if (error.InnerException is AuthenticationException)
                advice = "failed the TLS handshake; check both certificates, and the host's name";
            return $"{advice} ({error.GetBaseException().Message})";
        }

        private async Task CheckAsync(HttpResponseMessage reply)
        {
            answered = true;
            if (reply.IsSuccessStatusCode) return;
            using (reply)
            {
                string body = await reply.Content.ReadAsStringAsync().ConfigureAwait(false);
                if (reply.Content.Headers.ContentType?.MediaType != "application/json")
                {
                    // A proxy gives these three when it has no server.
                    var status = (int)reply.StatusCode;
                    throw Error(status >= 502 && status <= 504 ? "unavailable" : "unknown",
                                $"gave the HTTP status {status}: {body.Split('\n')[0]}");
                }
                JObject json = JObject.Parse(body);
                var error = new KeiroException((string)json["code"], (string)json["message"]);
                foreach (var header in reply.Headers)
                {
                    string name = header.Key.ToLowerInvariant();
                    if (name.StartsWith(TrailerPrefix, StringComparison.Ordinal))
                        error.Metadata[name.Substring(TrailerPrefix.Length)] = header.Value.First();
                }
                throw error;
            }
        }
    }
}
