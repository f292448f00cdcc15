using System;
using System.Net;
using System.Net.Http;
using System.Net.Security;
using System.Security.Cryptography.X509Certificates;
using System.Threading;
using System.Threading.Tasks;

namespace Keiro
{
    /// <summary>
    /// Sends requests with a client certificate, by HttpWebRequest. Mono's HttpClientHandler never
    /// sends a certificate that has extensions, as every real one does.
    /// </summary>
    internal sealed class MutualTlsHandler : HttpMessageHandler
    {
        // Keeps this certificate's connections from the rest of the program.
        private readonly string pool = Guid.NewGuid().ToString();
        private readonly X509Certificate2 certificate;
        private readonly RemoteCertificateValidationCallback check;

        public MutualTlsHandler(
            X509Certificate2 certificate, RemoteCertificateValidationCallback check)
        {
            this.certificate = certificate;
            this.check = check;
        }

        protected override async Task<HttpResponseMessage> SendAsync(
            HttpRequestMessage request, CancellationToken cancel)
        {
            HttpWebRequest web = NewRequest(request);
            cancel.Register(web.Abort);  // Outlasts this method, for the reading of the body.
            try
            {
                using (var body = await web.GetRequestStreamAsync().ConfigureAwait(false))
                    await request.Content.CopyToAsync(body).ConfigureAwait(false);
                return ToMessage(await web.GetResponseAsync().ConfigureAwait(false));
            }
            catch (WebException refusal) when (refusal.Response != null)
            {
                return ToMessage(refusal.Response);
            }
        }

        private HttpWebRequest NewRequest(HttpRequestMessage request)
        {
            HttpWebRequest web = WebRequest.CreateHttp(request.RequestUri);
            web.Method = request.Method.Method;
            web.ContentType = request.Content.Headers.ContentType.ToString();
            web.ContentLength = request.Content.Headers.ContentLength.Value;
            foreach (var header in request.Headers)
                web.Headers[header.Key] = string.Join(",", header.Value);
            web.Proxy = null;
            web.AllowAutoRedirect = false;
            web.ConnectionGroupName = pool;
            web.ClientCertificates.Add(certificate);
            web.ServerCertificateValidationCallback = check;
            web.ServicePoint.ConnectionLimit = int.MaxValue;  // Each watch holds one.
            web.ServicePoint.Expect100Continue = false;
            web.ServicePoint.UseNagleAlgorithm = false;
            return web;
        }

        private static HttpResponseMessage ToMessage(WebResponse response)
        {
            var reply = new HttpResponseMessage(((HttpWebResponse)response).StatusCode);
            reply.Content = new StreamContent(response.GetResponseStream());
            foreach (string name in response.Headers)
            {
                if (!reply.Headers.TryAddWithoutValidation(name, response.Headers[name]))
                    reply.Content.Headers.TryAddWithoutValidation(name, response.Headers[name]);
            }
            return reply;
        }
    }
}
