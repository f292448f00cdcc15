// Tokens and TLS, against servers that ask for them. The certificates are in the current folder.

using System;
using System.IO;
using System.Security.Cryptography.X509Certificates;
using System.Threading.Tasks;
using Keiro;

internal sealed class SecurityTest : Test
{
    private const string TlsFlags = "--store memory --tls-cert server.pem --tls-key server.key";
    private const string Writer = "writer-0123456789abcdef";
    private const string Reader = "reader-0123456789abcdef";

    private static readonly X509Certificate2 Authority = new X509Certificate2("ca.pem");
    private static readonly X509Certificate2 Certificate = new X509Certificate2("client.pfx", "x");

    public async Task SendsItsTokenOnCallsAndWatches()
    {
        File.WriteAllText("tokens", $"{Writer}\n{Reader} read-only\n");
        string url = "http://" + Own(new Server("--store memory --token-file tokens")).Address;
        await Create(url, new ClientOptions { Token = Writer });
        await Watch(url, new ClientOptions { Token = Reader });
        await ExpectError(Create(url, new ClientOptions { Token = Reader }), "permission_denied");
        await ExpectError(Create(url, new ClientOptions { Token = "stale" }), "unauthenticated");
        await ExpectError(Create(url, new ClientOptions()), "unauthenticated");
    }

    public async Task ChecksTheServersCertificate()
    {
        string url = "https://" + Own(new Server(TlsFlags)).Address;
        foreach (X509Certificate2 own in new[] { null, Certificate })
        {
            var options = new ClientOptions { Authority = Authority, Certificate = own };
            await Create(url, options);
            await ExpectDistrust(url.Replace("127.0.0.1", "localhost"), options);
            options.Authority = null;
            await ExpectDistrust(url, options);
            options.Authority = new X509Certificate2("namesake.pem");
            await ExpectDistrust(url, options);
        }
        await ExpectError(Create(url.Replace("https", "http"), null), "unknown", "needs https");
    }

    public async Task ShowsItsOwnCertificate()
    {
        string url = "https://" + Own(new Server(TlsFlags + " --tls-client-ca ca.pem")).Address;
        var options = new ClientOptions { Authority = Authority };
        await ExpectError(Create(url, options), "unauthenticated", "certificate");
        options.Certificate = Certificate;
        await Create(url, options);
        await Watch(url, options);
    }

    private async Task Watch(string url, ClientOptions options)
    {
        var client = Own(new KeiroClient(new Uri(url), options));
        SessionGroup group = await client.OpenGroupAsync(new { Map = "yard" });
        GroupWatch watch = Own(group.Watch());
        Expect((await watch.NextAsync()).Sessions.Count, 0);
        await group.CloseAsync();
        Expect((await ExpectError(watch.NextAsync(), "not_found")).GroupEnd, "closed");
        Expect((await ExpectError(group.TickAsync(new Tick()), "not_found")).GroupEnd, "closed");
    }

    private Task ExpectDistrust(string url, ClientOptions options) =>
        ExpectError(Create(url, options), "unavailable", "failed the TLS handshake");

    private Task Create(string url, ClientOptions options) =>
        Own(new KeiroClient(new Uri(url), options)).CallAsync<object>(
            "MapService/CreateMap", new { Name = "yard", Rows = new[] { ".." } });
}
