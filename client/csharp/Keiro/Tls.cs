using System;
using System.Collections.Generic;
using System.Linq;
using System.Net;
using System.Net.Http;
using System.Net.Security;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;
using System.Text;
using System.Text.RegularExpressions;

namespace Keiro
{
    /// <summary>How a client checks its server, and proves itself to one that asks.</summary>
    internal static class Tls
    {
        private const string ServerAuthentication = "1.3.6.1.5.5.7.3.1";
        private const string AlternativeNames = "2.5.29.17";
        private const byte DnsNameTag = 0x82;
        private const byte IpAddressTag = 0x87;

        public static HttpMessageHandler NewHandler(Uri address, ClientOptions options)
        {
            X509Certificate2 authority = options.Authority;
            if ((authority ?? options.Certificate) != null && address.Scheme != Uri.UriSchemeHttps)
                throw new ArgumentException($"certificates need an https address, not {address}");
            if (options.Certificate?.HasPrivateKey == false)
                throw new ArgumentException("the client's certificate has no private key");

            RemoteCertificateValidationCallback check = (sender, server, sent, errors) =>
                authority == null
                    ? errors == SslPolicyErrors.None
                    : (errors & ~SslPolicyErrors.RemoteCertificateChainErrors) == 0
                      && LeadsTo(authority, new X509Certificate2(server), sent)
                      && IsFor(address, new X509Certificate2(server));
            if (options.Certificate != null)
                return new MutualTlsHandler(options.Certificate, check);
            var handler = new HttpClientHandler { UseProxy = false, AllowAutoRedirect = false };
            if (authority != null) handler.ServerCertificateCustomValidationCallback = check.Invoke;
            return handler;
        }

        // Before .NET 5 a chain cannot be given roots of its own. So this builds one that may end
        // anywhere, and then looks where it does.
        private static bool LeadsTo(X509Certificate2 root, X509Certificate2 server, X509Chain sent)
        {
            using (var chain = new X509Chain())
            {
                X509ChainPolicy policy = chain.ChainPolicy;
                policy.VerificationFlags = X509VerificationFlags.AllowUnknownCertificateAuthority;
                policy.RevocationMode = X509RevocationMode.NoCheck;
                policy.ApplicationPolicy.Add(new Oid(ServerAuthentication));
                policy.ExtraStore.Add(root);
                policy.ExtraStore.AddRange(sent.ChainPolicy.ExtraStore);
                return chain.Build(server) && root.RawData.SequenceEqual(
                    chain.ChainElements[chain.ChainElements.Count - 1].Certificate.RawData);
            }
        }

        // Mono reports a wrong name as a fault of the chain, which its unknown root would hide.
        private static bool IsFor(Uri address, X509Certificate2 server)
        {
            IPAddress ip;
            if (IPAddress.TryParse(address.DnsSafeHost, out ip))
                return Names(server, IpAddressTag).Any(ip.GetAddressBytes().SequenceEqual);
            string[] wanted = { address.Host, Regex.Replace(address.Host, @"^[^.]+\.", "*.") };
            return Names(server, DnsNameTag).Select(Encoding.ASCII.GetString)
                .Intersect(wanted, StringComparer.OrdinalIgnoreCase).Any();
        }

        private static IEnumerable<byte[]> Names(X509Certificate2 certificate, byte tag)
        {
            byte[] der = certificate.Extensions[AlternativeNames]?.RawData;
            if (der == null) yield break;
            int at = 1;
            ReadLength(der, ref at);  // Of the whole list. Each name is a tag, a length and bytes.
            while (at < der.Length)
            {
                byte kind = der[at++];
                int length = ReadLength(der, ref at);
                var name = new ArraySegment<byte>(der, at, length);
                if (kind == tag) yield return name.ToArray();
                at += length;
            }
        }

        private static int ReadLength(byte[] der, ref int at)
        {
            int first = der[at++], length = 0;
            if (first < 0x80) return first;
            for (int left = first - 0x80; left > 0; left--) length = length << 8 | der[at++];
            return length;
        }
    }
}
