using System;
using System.Collections.Generic;
using System.Linq;
using System.Net.Http;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using Newtonsoft.Json.Serialization;

namespace Keiro
{
    /// <summary>A call that failed. "No path" is an answer, not one of these.</summary>
    public sealed class KeiroException : Exception
    {
        public KeiroException(string code, string message, Exception cause = null)
            : base(message, cause)
        {
            Code = code;
        }

        /// <summary>Such as "not_found", "invalid_argument" or "unavailable".</summary>
        public string Code { get; }

        /// <summary>What else the server said, such as "keiro-cell" or "keiro-group".</summary>
        public IDictionary<string, string> Metadata { get; } = new Dictionary<string, string>();
    }

    /// <summary>Calls a server's HTTP port. Thread-safe: make one and keep it.</summary>
    public sealed class KeiroClient : IDisposable
    {
        private const string TrailerPrefix = "trailer-";

        private static readonly JsonSerializerSettings Json = new JsonSerializerSettings
        {
            ContractResolver = new CamelCasePropertyNamesContractResolver(),
            NullValueHandling = NullValueHandling.Ignore,
        };

        private readonly HttpClient http;

        /// <param name="address">Such as http://127.0.0.1:7411.</param>
        /// <param name="timeout">For each call. The server gives up on it then too.</param>
        public KeiroClient(Uri address, TimeSpan timeout)
        {
            http = new HttpClient(new HttpClientHandler { UseProxy = false })
            {
                BaseAddress = address,
                Timeout = timeout,
            };
            http.DefaultRequestHeaders.ExpectContinue = false;
            http.DefaultRequestHeaders.Add(
                "Connect-Timeout-Ms", ((long)timeout.TotalMilliseconds).ToString());
        }

        public void Dispose() => http.Dispose();

        /// <summary>Makes any unary call of keiro.v1.</summary>
        /// <param name="method">Such as "PathService/FindPath".</param>
        /// <param name="request">An object whose members are named as the proto's fields.</param>
        /// <exception cref="KeiroException">It was refused, or no answer came.</exception>
        public async Task<TResponse> CallAsync<TResponse>(
            string method, object request, CancellationToken cancel = default(CancellationToken))
        {
            string json = JsonConvert.SerializeObject(request, Json);
            try
            {
                using (var content = new StringContent(json, Encoding.UTF8, "application/json"))
                using (var reply = await http.PostAsync("keiro.v1." + method, content, cancel)
                    .ConfigureAwait(false))
                {
                    string body = await reply.Content.ReadAsStringAsync().ConfigureAwait(false);
                    if (!reply.IsSuccessStatusCode) throw ToException(reply, body);
                    return JsonConvert.DeserializeObject<TResponse>(body, Json);
                }
            }
            catch (HttpRequestException error)
            {
                throw new KeiroException("unavailable", $"cannot reach {http.BaseAddress}", error);
            }
            catch (OperationCanceledException error) when (!cancel.IsCancellationRequested)
            {
                throw new KeiroException(
                    "deadline_exceeded", $"{http.BaseAddress} did not answer in time", error);
            }
        }

        private static KeiroException ToException(HttpResponseMessage reply, string body)
        {
            // Anything else comes from a proxy.
            if (reply.Content.Headers.ContentType?.MediaType != "application/json")
                return new KeiroException("unknown", $"HTTP status {(int)reply.StatusCode}");

            JObject json = JObject.Parse(body);
            var error = new KeiroException((string)json["code"], (string)json["message"]);
            foreach (var header in reply.Headers)
            {
                string name = header.Key.ToLowerInvariant();
                if (name.StartsWith(TrailerPrefix, StringComparison.Ordinal))
                    error.Metadata[name.Substring(TrailerPrefix.Length)] = header.Value.First();
            }
            return error;
        }
    }
}
